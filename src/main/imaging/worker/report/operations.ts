import sharp from 'sharp';
import type { CheckedView, Defect } from '../../../../shared/check.ts';
import { drawCompareImage } from '../screens/compose/index.ts';
import { toShownView } from '../screens/compose/shown-view.ts';
import { loadScreen } from '../screens/frames.ts';

export { bandsOf } from './bands.ts';

/** As wide as the text of a pull request, and a little more. */
const SHEET = { width: 1000, height: 1400 };
const SMALL_PNG = { palette: true, effort: 3, dither: 0.3 };

/** A small PNG of one recorded view: before and after, cropped round what was found. */
export async function pictureOfView(request: {
  view: CheckedView;
  defects: Defect[];
  label: string;
  reason: string;
}): Promise<Uint8Array> {
  const { view, defects, label, reason } = request;
  const page = view.viewport ? { viewport: view.viewport, exceptions: [], text: [] } : undefined;
  const load = (path: string) => loadScreen({ frame: { id: path, path }, signals: { page } });
  const [before, after] = await Promise.all([
    view.before_png ? load(view.before_png) : undefined,
    load(view.after_png),
  ]);
  const verdict = view.verdict === 'NO_TARGET' ? 'NO_BASELINE' : view.verdict;
  const changed_ratio = Number(view.before_png !== view.after_png);
  const judgement = { verdict, changes: view.changes, defects, changed_ratio, regions: [] };
  const shown = toShownView({ label, before, after, judgement });
  // A person's picture may have more pixels than a model's, which is what one view would get.
  const room = Array.from({ length: 3 }, () => ({}));
  const { png } = await drawCompareImage([shown], room, { verdict, reason, warnings: [] });
  return sharp(png).png(SMALL_PNG).toBuffer();
}

/** A contact sheet, a waveform or a picture of pages, made small. */
export const smallSheet = ({ file, format }: { file: string; format: 'png' | 'webp' }) =>
  sharp(file)
    .resize({ ...SHEET, fit: 'inside', withoutEnlargement: true })
    .toFormat(format, format === 'png' ? SMALL_PNG : {})
    .toBuffer() as Promise<Uint8Array>;
