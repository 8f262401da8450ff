import type { Layout } from '../../../shared/check.ts';
import type { Snapshot } from '../../imaging/snapshot.ts';
import type { Judgement } from '../../judge/types.ts';
import type { Services } from '../../check/services.ts';
import type { ScratchFiles } from '../../check/scratch-files.ts';

/** The files of a check, still in scratch. */
export interface Pictures {
  before?: string;
  after: string;
  compare: string;
  thumbnail: string;
  layout: Layout;
}

/** Draws the compare image. A baseline is stored already, so `before` is only named. */
export async function drawPictures(
  { imaging }: Services,
  scratch: ScratchFiles,
  subject: { before?: Snapshot; after: Snapshot; judgement: Judgement },
): Promise<Pictures> {
  let layout!: Layout;
  let thumbnail!: string;
  const [after, compare] = await Promise.all([
    scratch.png(subject.after.frame),
    scratch.file('png', async (out) => {
      thumbnail = await scratch.file('png', async (thumbnail) => {
        const { verdict, reason } = subject.judgement;
        const views = [{ label: '', ...subject }];
        layout = await imaging.call('composeViews', { views, verdict, reason, out, thumbnail });
      });
    }),
  ]);
  return { before: subject.before?.frame.path, after, compare, thumbnail, layout };
}
