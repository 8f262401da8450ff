import { structuredPatch } from 'diff';
import type { FileDiff } from '../../shared/turn.ts';
import { holdsSecret, isSecretFile } from '../system/secrets.ts';

/** A file's text at the start of a turn and now. Null is a file that does not exist. */
export interface EditedFile {
  path: string;
  before: string | null;
  after: string | null;
}

/** In characters. Nobody reads a longer diff outside an editor. */
const MAX_A_FILE = 64_000;
const MAX_A_TURN = 512_000;

/** The agent waits for this, and the cost of a diff grows with the square of the lines changed. */
const MAX_CHANGED_LINES = 1500;
const TIME_MS = 300;

/** The diffs of the files that changed. A file whose diff is not kept is still named, with why. */
export function diffsOf(files: EditedFile[], { withText }: { withText: boolean }): FileDiff[] {
  const dueAt = Date.now() + TIME_MS;
  let room = MAX_A_TURN;
  return files
    .filter(({ before, after }) => before !== after)
    .map(({ path, before, after }): FileDiff => {
      const status = before === null ? 'added' : after === null ? 'deleted' : 'edited';
      const without = (withheld: FileDiff['withheld']): FileDiff => {
        return { path, status, hunks: [], withheld };
      };
      if (!withText) return without('off');
      if (isSecretFile(path)) return without('secret');
      const hunks = hunksOf(before ?? '', after ?? '', dueAt - Date.now());
      const text = hunks?.flatMap((hunk) => hunk.lines).join('\n') ?? '';
      if (!hunks || text.length > Math.min(MAX_A_FILE, room)) return without('large');
      // A hunk from the middle of a key does not say what it is.
      if (holdsSecret(text) || /PRIVATE KEY-----/.test(`${before}${after}`)) {
        return without('secret');
      }
      room -= text.length;
      return { path, status, hunks };
    });
}

function hunksOf(before: string, after: string, timeout: number) {
  const options = { context: 3, stripTrailingCr: true, maxEditLength: MAX_CHANGED_LINES, timeout };
  return structuredPatch('', '', before, after, '', '', options)?.hunks.map((hunk) => ({
    before: hunk.oldStart,
    after: hunk.newStart,
    lines: hunk.lines.filter((line) => !line.startsWith('\\')),
  }));
}
