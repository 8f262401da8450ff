// A page's dice are seeded, but how often it throws them may hang on a race, as when React draws a
// component twice. A greeting that is picked at random then differs with no edit behind it.
import path from 'node:path';
import type { Region } from '../../shared/check.ts';
import type { SizedJudgement } from '../judge/types.ts';
import { readGraph } from '../project/routes/graph.ts';
import { SCRIPT, SCRIPTED_MARKUP } from '../source/languages.ts';
import type { Subject } from './subject.ts';

/** A shorter text turns up in any code by chance. */
const SHORTEST_TEXT = 8;

const ifRandom = (code: string): string | undefined =>
  code.includes('Math.random') ? code : undefined;

/** The rows in which one of a script's texts has given way to another, where that script throws dice and was not edited. */
export async function findRandomPicks(
  { place: { project }, files }: Subject,
  { changes }: SizedJudgement,
): Promise<Region[]> {
  const swaps = changes.filter(({ text_before, text_after }) =>
    [text_before, text_after].every((text = '') => text.length >= SHORTEST_TEXT),
  );
  if (swaps.length === 0 || !project.marked) return [];
  const { code } = await readGraph(project.root, []);
  const scripts = [...code.matching(SCRIPT), ...code.matching(SCRIPTED_MARKUP)]
    .filter((file) => !files.includes(path.join(project.root, file)))
    .flatMap((file) => code.read(file, ifRandom) ?? []);
  return swaps
    .filter(({ text_before, text_after }) =>
      scripts.some(
        (script) =>
          text_before !== text_after &&
          script.includes(text_before!) &&
          script.includes(text_after!),
      ),
    )
    .map(({ region: { y, h } }) => ({ x: 0, y: Math.max(0, y - h / 2), w: 1, h: 2 * h }));
}
