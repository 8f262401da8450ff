import type { Layout } from '../../../shared/check.ts';
import type { Look } from '../../imaging/frame.ts';
import type { Judgement } from '../../judge/types.ts';
import type { Services } from '../services.ts';
import type { Reel } from './reel.ts';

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
  reel: Reel,
  subject: { before?: Look; after: Look; judgement: Judgement },
): Promise<Pictures> {
  let layout!: Layout;
  let thumbnail!: string;
  const [after, compare] = await Promise.all([
    reel.png(subject.after.frame),
    reel.file('png', async (out) => {
      thumbnail = await reel.file('png', async (thumbnail) => {
        layout = await imaging.call('composeCheck', { ...subject, out, thumbnail });
      });
    }),
  ]);
  return { before: subject.before?.frame.path, after, compare, thumbnail, layout };
}
