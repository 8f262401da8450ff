// What is known of the edited files of a comparison.
import type { FileLines } from '../project/changes/turn-texts.ts';
import { Coverage } from './coverage.ts';
import { SourceMaps } from './source-maps.ts';

export interface TracedEdits {
  /** The edited files. */
  files: string[];
  /** How each of them has changed in this turn, where that is known. */
  editedLines: Promise<Map<string, FileLines>>;
  /** The same, with the files of this turn that earlier checks have passed. */
  turnLines: Promise<Map<string, FileLines>>;
  sourceMaps: SourceMaps;
  /** What the pages have run of them. */
  coverage: Coverage;
}

type Lines = Map<string, FileLines> | undefined;

export function traceEdits(
  app: { target: string },
  files: string[],
  lines?: Lines | Promise<Lines>,
): TracedEdits {
  const turnLines = Promise.resolve(lines).then((all) => all ?? new Map<string, FileLines>());
  const editedLines = turnLines.then(
    (all) => new Map([...all].filter(([file]) => files.includes(file))),
  );
  const sourceMaps = new SourceMaps(app);
  return {
    files,
    editedLines,
    turnLines,
    sourceMaps,
    coverage: new Coverage(editedLines, sourceMaps),
  };
}

/** Whether the turn's edit of any file passes a test. */
export const someEdit = async (
  { turnLines }: TracedEdits,
  test: (lines: FileLines) => boolean,
): Promise<boolean> => (await turnLines).values().some(test);
