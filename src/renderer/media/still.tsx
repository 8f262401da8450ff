import { entryUrl } from '../../shared/desktop.ts';
import type { MediaEntry } from '../../shared/history.ts';
import { useMarks } from '../comments/marks.ts';
import { hasAgent } from '../review/maker.ts';
import { Viewer, type Source } from '../viewer/viewer.tsx';

/** A larger picture would take the window gigabytes. */
const MOST_PIXELS = 64e6;

/** A still is shown from its own file. Failing that its preview stands in, at the true size. */
export function pictureOfRender(
  { id, measurement }: MediaEntry,
  present: boolean,
  label: string,
): Source {
  const { kind, width, height } = measurement;
  const sheet = entryUrl(id, 'sheet');
  if (kind !== 'still' || !width || !height) return { url: sheet, label };
  const preview = { url: sheet, label, width };
  const whole = present && width * height <= MOST_PIXELS;
  return whole ? { url: entryUrl(id, 'source'), label, fallback: preview } : preview;
}

export function Still({ entry, present }: { entry: MediaEntry; present: boolean }) {
  const marks = useMarks(entry, ({ page }) => !page);
  // A box on a sheet of pages would tell the agent nothing.
  const draws = hasAgent(entry) && entry.measurement.kind === 'still';
  return (
    <Viewer
      after={pictureOfRender(entry, present, 'The image')}
      outlines={marks.outlines}
      onDraw={draws ? (region) => marks.add({ region }) : undefined}
    />
  );
}
