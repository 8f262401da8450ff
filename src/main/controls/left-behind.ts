// An edit that renames a component's prop may miss one of its users. The component's controls are
// then best tried on that user's page. This only ranks them, so a wrong guess costs no verdict.
import path from 'node:path';
import type { Tree } from '../../shared/tree.ts';
import type { Subject } from '../check/subject.ts';
import type { FileLines } from '../project/changes/turn-texts.ts';
import { readGraph } from '../project/routes/graph.ts';
import { nameIn } from '../project/routes/listing.ts';
import { COMPONENT } from '../source/languages.ts';
import { namesFile } from '../tracing/code-places.ts';
import { wordsIn } from '../tracing/edited-code.ts';
import { plainWords } from '../tracing/written-markup.ts';

/** A name that is given a value in a tag. */
const PROP = /(?<=[\s:@])[a-z][\w-]*(?==["'{])/g;

/** Vue takes `page-size` for `pageSize`. */
const namesIn = (code: string) => new Set([...wordsIn(code)].map(plainWords));

/** Tells whether a page is drawn by a file that still passes what an edited component no longer names. */
export async function leftBehindFinder(
  { root, marked }: Subject['place']['project'],
  edits: Array<{ file: string; text: string; lines?: FileLines }>,
): Promise<(page: Tree) => boolean> {
  const droppers = edits.flatMap(({ file, text, lines }) => {
    const kept = namesIn(text);
    const dropped = [...namesIn(lines?.removed ?? '')].filter((name) => !kept.has(name));
    return dropped.length > 0 && COMPONENT.test(file) ? { name: nameIn(root, file), dropped } : [];
  });
  if (droppers.length === 0 || !marked) return () => false;
  const { users, code } = await readGraph(root, []);
  const propsIn = (user: string) => code.text(user).match(PROP)?.map(plainWords) ?? [];
  const files = droppers.flatMap(({ name, dropped }) =>
    [...(users.get(name) ?? [])].filter((user) => propsIn(user).some((it) => dropped.includes(it))),
  );
  return ({ origins }) =>
    files.some((user) =>
      origins?.places.some(({ file }) => namesFile(file, path.join(root, user))),
    );
}
