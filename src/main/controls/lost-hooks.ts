// A restyling may take away a class or an id by which a script finds an input, or its row.
import { quote } from '../../shared/text.ts';
import { ancestryOf } from '../../shared/tree.ts';
import type { Subject } from '../check/subject.ts';
import type { ControlFault } from '../judge/dead-control.ts';
import { dropsMarkup } from '../judge/defects/edit-text.ts';
import { readGraph } from '../project/routes/graph.ts';
import { MARKUP, SCRIPT, SHEET } from '../source/languages.ts';
import { changesCode, lostHooks } from '../tracing/edited-code.ts';
import type { Choice } from './choose.ts';
import type { Control } from './page-controls.ts';

/** An input lies no deeper in its row. */
const DEEPEST = 4;

/** The ids and classes that a control and its nearest ancestors had, and no longer have. */
export function hooksLostBy(control: Control): string[] {
  const kept = hooksOf(control);
  return hooksOf(control.was ?? control).filter((name) => !kept.includes(name));
}

const hooksOf = ({ tree, node }: Control): string[] =>
  ancestryOf(tree, node)
    .slice(0, DEEPEST + 1)
    .flatMap(({ id, classes }) => [id ?? [], classes?.split(/\s+/) ?? []].flat());

/** For an input that nothing hears any more. An edit that changes no code cannot have meant that. */
export async function findLostHook(
  { turnLines, place }: Subject,
  { control, failure }: Choice,
): Promise<ControlFault | undefined> {
  const edits = [...(await turnLines)].flatMap(([file, lines]) => (SHEET.test(file) ? [] : lines));
  if (edits.some((each) => changesCode(each) || dropsMarkup(each))) return undefined;
  const taken = edits.flatMap(lostHooks);
  const { code } = await readGraph(place.project.root, []);
  const scripts = [...code.matching(SCRIPT), ...code.matching(MARKUP)];
  // A class that only styled a ticked box may well go.
  const isSought = (name: string) => {
    const seeking = new RegExp(`\\(["'\`](?:[^"'\`\\n]*[.#])?${name}(?![\\w-])`);
    return scripts.some((file) => seeking.test(code.text(file)));
  };
  const name = hooksLostBy(control).find(
    (each) => taken.includes(each) && /^[\w-]+$/.test(each) && isSought(each),
  );
  const since = name ? `, since the edit took away the name ${quote(name, 40)}` : '';
  const isSure = !!name || failure?.outcome === 'dead';
  return isSure ? { what: `no longer has any effect${since}`, isSure } : undefined;
}
