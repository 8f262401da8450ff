import type { Layout, Size } from '../../shared/check.ts';
import type { ScratchFiles } from '../imaging/scratch-files.ts';
import { nameView, whereIs } from '../views/names.ts';
import { isSite } from '../views/view.ts';
import type { Tools } from './subject.ts';
import type { Summary } from './summarise.ts';

/** What is drawn of a check, still in scratch. */
export interface Pictures {
  compare: string;
  thumbnail: string;
  layout: Layout;
}

export async function drawPictures(
  { imaging }: Tools,
  scratch: ScratchFiles,
  { verdict, reason, views: judgedViews }: Pick<Summary, 'verdict' | 'reason' | 'views'>,
  usual?: Size,
): Promise<Pictures> {
  const views = await Promise.all(
    judgedViews.map(async ({ view, before, after, judgement }) => ({
      before: before && (await scratch.covered(before)),
      after: await scratch.covered(after),
      judgement,
      label: isSite(view.target) ? nameView(view, usual) : whereIs(view),
    })),
  );
  let layout!: Layout;
  let thumbnail!: string;
  const compare = await scratch.file('png', async (out) => {
    thumbnail = await scratch.file('png', async (thumbnail) => {
      layout = await imaging.call('composeViews', { views, verdict, reason, out, thumbnail });
    });
  });
  return { compare, thumbnail, layout };
}
