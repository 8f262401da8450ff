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

/** A name that is given a value in a tag. */
const PROP = /(?<=[\s:@])[a-z][\w-]*(?==["'{])/g;

/** Vue takes `page-size` for `pageSize`. */
const plainName = (name: string): string => name.replaceAll('-', '').toLowerCase();
const namesIn = (code: string) => new Set([...wordsIn(code)].map(plainName));

/** Tells whether a page is drawn by a file that still passes what an edited component no longer names. */
export async function leftBehindFinder(
  { place: { project } }: Subject,
  edits: Array<{ file: string; text: string; lines?: FileLines }>,
): Promise<(page: Tree) => boolean> {
  const files: string[] = [];
  for (const { file, text, lines } of edits) {
    const kept = namesIn(text);
    const dropped = [...namesIn(lines?.removed ?? '')].filter((name) => !kept.has(name));
    if (dropped.length === 0 || !COMPONENT.test(file) || !project.marked) continue;
    const name = nameIn(project.root, file);
    const { users, code } = await readGraph(project.root, [name]);
    const passesDropped = (user: string) =>
      code
        .text(user)
        .match(PROP)
        ?.some((prop) => dropped.includes(plainName(prop)));
    files.push(...[...(users.get(name) ?? [])].filter(passesDropped));
  }
  return ({ origins }) =>
    files.some((user) =>
      origins?.places.some(({ file }) => namesFile(file, path.join(project.root, user))),
    );
}
