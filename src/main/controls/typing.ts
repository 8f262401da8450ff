// What more there is to ask of a field, once a first text has been typed into it.
import { isControlFault } from '../../shared/controls.ts';
import { quote } from '../../shared/text.ts';
import type { Tree } from '../../shared/tree.ts';
import type { Subject } from '../check/subject.ts';
import { FEWEST_ITEMS } from '../judge/defects/edited.ts';
import { screensOf } from '../tracing/screens.ts';
import { type Trial, withFault } from './judge-trial.ts';
import { stepOn } from './page-controls.ts';
import type { Trials } from './trials.ts';

/** A search covers one of a row's first few texts. */
const MAX_TEXTS = 3;
const COMPARES_TEXT = /\.(?:includes|startsWith|indexOf|match|search|test)\(/;

/** A trial that shows the field's fault, if it has one: it takes no text, or its search finds nothing. */
export async function findTypingFault(
  subject: Subject,
  trials: Trials,
  first: Trial,
  signal: AbortSignal,
): Promise<Trial | undefined> {
  const { choice, was, now } = first;
  const { control, steps, failure } = choice;
  const retype = async (text: string) => {
    const step = (way: string[], field = control) => [...way.slice(0, -1), stepOn(field, text)];
    const before = steps.before && step(steps.before, control.was);
    const trial = await trials.try(
      { ...choice, steps: { before, after: step(steps.after) } },
      signal,
    );
    // A later check knows the control by its first steps.
    return trial && { ...trial, choice, tried: { ...trial.tried, steps: steps.after } };
  };

  if (now?.dropsText && (!was?.dropsText || failure)) {
    // A field may take only letters, where the first text had none.
    const trial = await retype('ab');
    return trial?.now?.dropsText
      ? withFault(subject, trial, 'does not keep what is typed')
      : undefined;
  }

  const [{ after: whole }, { after: narrowed }] = await Promise.all([
    screensOf(choice.on),
    screensOf(first.view),
  ]);
  const texts = whole && narrowed ? firstLostRow(whole, narrowed).slice(0, MAX_TEXTS) : [];
  const words = texts.map((text) => /\p{L}{3,}/u.exec(text)![0]);
  const hasRow = (tree?: Tree) => !!tree?.nodes.some(({ text }) => text === texts[0]);
  let missed: Trial | undefined;
  let wasFound = false;
  for (const word of new Set([...words.slice(0, 1).flatMap(inBothCases), ...words])) {
    const trial = await retype(word);
    if (!trial || isControlFault(trial.tried.outcome)) return trial;
    const { before, after } = await screensOf(trial.view);
    // A person types a name as the page spells it.
    if (hasRow(after) && (!missed || words.includes(word))) return undefined;
    wasFound ||= !!steps.before && !missed && hasRow(before);
    missed ??= trial;
    if (hasRow(after)) break;
  }
  const edits = [...((await subject.editedLines)?.values() ?? [])];
  const isNewSearch = !steps.before && edits.some(({ added }) => COMPARES_TEXT.test(added));
  if (!missed || !(wasFound || isNewSearch || failure)) return undefined;
  return withFault(
    subject,
    missed,
    `hides ${quote(texts[0]!, 40)} when ${quote(words[0]!, 40)} is typed`,
  );
}

const inBothCases = (word: string): string[] => [word, word.toLowerCase()];

/** The words of the first row of a list that has lost several. */
function firstLostRow({ nodes }: Tree, narrowed: Tree): string[] {
  const left = new Set(narrowed.nodes.map(({ text }) => text));
  const lostIn = new Map<number, string[]>();
  for (const [index, { text = '' }] of nodes.entries()) {
    if (left.has(text) || !/\p{L}{3}/u.test(text)) continue;
    for (let at = index; at >= 0; at = nodes[at]!.parent)
      (lostIn.get(at) ?? lostIn.set(at, []).get(at)!).push(text);
  }
  // A table's headings may go with its rows, and are no row of data.
  const rows = [...lostIn.keys()]
    .filter((at) => nodes[at]!.role !== 'columnheader')
    .sort((a, b) => a - b);
  const lists = Map.groupBy(rows, (at) => `${nodes[at]!.parent} ${nodes[at]!.tag}`);
  const [row] = lists.values().find(({ length }) => length >= FEWEST_ITEMS) ?? [];
  return row === undefined ? [] : lostIn.get(row)!;
}
