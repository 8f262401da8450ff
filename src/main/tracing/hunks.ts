// The edited line behind a change whose element was not itself edited, as with a variable's value.
import type { Change, Source } from '../../shared/check.ts';
import type { FileLines } from '../project/changes/turn-texts.ts';
import { SHEET } from '../source/languages.ts';

/** Lines this near each other are one hunk of a diff. */
const CONTEXT = 3;
const VALUE = /#[\da-f]{6}\b|\d+(?:\.\d+)?|\p{L}+/giu;

/** A file's lines are unknown if it is a picture, or was edited in an earlier turn. */
export type Edits = Array<[file: string, lines: FileLines | undefined]>;

/** The only line that has the change's new words or colour, or else the only hunk that can be its cause. */
export function causeOf(change: Change, all: Edits): Source | undefined {
  const edits = all.filter(([file]) => change.kind !== 'text' || !SHEET.test(file));
  const lines = edits.flatMap(([file, { added = '', addedAt = [] } = {}]) =>
    added.split('\n', addedAt.length).map((text, at) => ({ file, line: addedAt[at]!, text })),
  );
  const values = gainedBy(change);
  const [holder, ...others] = lines.filter(
    ({ text }) => values.length > 0 && values.every((value) => valuesIn(text).includes(value)),
  );
  if (holder && others.length === 0) return { file: holder.file, line: holder.line };

  const [[file, only] = [], ...more] = edits;
  if (!file || !only || more.length > 0) return undefined;
  const isOneHunk = lines.every(({ line }, at) => line - (lines[at - 1]?.line ?? line) <= CONTEXT);
  if (!isOneHunk) return undefined;
  // Where deleted lines stood is not known.
  return { file, line: change.kind === 'removed' ? undefined : (holder ?? lines[0])?.line };
}

export const isInHunk = ({ file, line }: Source, edits: Edits): boolean =>
  edits.some(
    ([edited, lines]) =>
      edited === file &&
      (!line || !lines || lines.addedAt.some((added) => Math.abs(added - line) <= CONTEXT)),
  );

const gainedBy = ({ kind, colour_after, text_before, text_after }: Change): string[] =>
  kind === 'text' || kind === 'added'
    ? valuesIn(text_after).filter((value) => !valuesIn(text_before).includes(value))
    : valuesIn(colour_after);

/** A script's 5 is a page's 5.00. */
const valuesIn = (text = ''): string[] =>
  text.match(VALUE)?.map((each) => (/^\d/.test(each) ? `${+each}` : each.toLowerCase())) ?? [];
