// The files of a call that get no note of their own.
import { rm } from 'node:fs/promises';
import { count } from '../../../shared/text.ts';
import type { FileResult } from '../examiner.ts';
import type { Services } from '../recorder.ts';
import { listed, nameOf } from '../words.ts';

/** More pictures than this on one sheet are too small to judge. */
export const OVERVIEW_TILES = 25;
const WARNED_LISTED = 10;

/** One line that counts them and names those with warnings. */
export function overviewNote(rest: FileResult[], unexamined: number, overview?: string): string {
  const warned = rest.flatMap(({ path, warnings: [first] }) =>
    first ? `${nameOf(path)} (${first.text})` : [],
  );
  const done = rest.filter(({ partial, warnings }) => !partial || warnings.length > 0).length;
  const left = unexamined + rest.length - done;
  const shown = tilesAmong(rest).length;
  const outcome = warned.length > 0 ? `${warned.length} with warnings` : 'no warnings';
  const sentences = [
    done > 0 && `${count(done, 'more file')} examined, ${outcome}`,
    left > 0 && `${count(left, 'more file')} not examined ("glance measure FILE" does that)`,
    overview && `Overview${shown < rest.length ? ` of ${shown}` : ''} to look at: ${overview}`,
    warned.length > 0 && `WARNING: ${listed(warned, WARNED_LISTED)}`,
  ];
  return `[eyes] ${sentences.filter(Boolean).join('. ')}.`;
}

/** Draws them on one sheet, and returns where that is stored. */
export async function drawOverview(
  { imaging, store }: Services,
  rest: FileResult[],
): Promise<string> {
  const tiles = tilesAmong(rest).map(({ path, kind, sheet, thumbnail, warnings }) => ({
    label: nameOf(path),
    png: (kind === 'still' ? sheet : thumbnail) ?? null,
    flagged: warnings.length > 0,
  }));
  const png = store.files.scratch('png');
  try {
    const facts = tiles.length < rest.length ? `${tiles.length} of them` : '';
    const title = count(rest.length, 'more file');
    await imaging.call('drawOverview', { title, facts, warnings: [], tiles, to: { png } });
    return await store.files.keep(png);
  } finally {
    await rm(png, { force: true });
  }
}

const tilesAmong = (rest: FileResult[]) =>
  rest.filter(({ sheet, warnings }) => sheet || warnings.length > 0).slice(0, OVERVIEW_TILES);
