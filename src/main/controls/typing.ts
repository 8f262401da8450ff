// What more there is to ask of a field, once a first text has been typed into it.
import { isControlFault } from '../../shared/controls.ts';
import { formatStep } from '../../shared/steps.ts';
import { quote } from '../../shared/text.ts';
import type { Tree } from '../../shared/tree.ts';
import type { Subject } from '../check/subject.ts';
import { FEWEST_ITEMS } from '../judge/defects/edited.ts';
import { someEdit } from '../tracing/edits.ts';
import { type Screens, screensOf } from '../tracing/screens.ts';
import { type Trial, withFault } from './judge-trial.ts';
import { stepOn } from './page-controls.ts';
import type { Trials } from './trials.ts';

/** A search covers one of a row's first few texts. */
const MAX_TEXTS = 3;
const COMPARES_TEXT = /\.(?:includes|startsWith|indexOf|match|search|test)\(/;

type Retype = (text: string) => Promise<Trial | undefined>;

/** A trial that shows the field's fault, if it has one: it takes no text, shares it, or finds nothing. */
export async function findTypingFault(
  subject: Subject,
  trials: Trials,
  first: Trial,
  signal: AbortSignal,
): Promise<Trial | undefined> {
  const { choice, was, now } = first;
  const { control, steps, failure } = choice;
  const retype: Retype = async (text) => {
    const step = (way: string[], field = control) => [...way.slice(0, -1), stepOn(field, text)];
    const before = steps.before && step(steps.before, control.was);
    const trial = await trials.try(
      { ...choice, steps: { before, after: step(steps.after) } },
      signal,
    );
    // A later check knows the control by its first steps.
    return trial && { ...trial, choice, tried: { ...trial.tried, steps: steps.after } };
  };
  if (!now?.dropsText || (was?.dropsText && !failure))
    return (
      (await findTwin(subject, trials, first, signal)) ?? findMissedRow(subject, first, retype)
    );

  // A field may take only letters, where the first text had none.
  const trial = await retype('ab');
  return trial?.now?.dropsText
    ? withFault(subject, trial, 'does not keep what is typed')
    : undefined;
}

/** Two fields of a form that hold one value. A slug that follows a title does so one way only. */
async function findTwin(subject: Subject, trials: Trials, first: Trial, signal: AbortSignal) {
  const { choice, was, now } = first;
  if (!now?.echo || (was?.echo && !choice.failure)) return undefined;
  const back = formatStep({ verb: 'fill', name: `css=${now.echo.selector}`, text: 'Ab c' });
  const steps = { after: [...choice.steps.after.slice(0, -1), back] };
  const isMutual = (await trials.try({ ...choice, steps }, signal))?.now?.echo;
  const what = `overwrites the field ${quote(now.echo.name, 40)}, since both hold one value`;
  return isMutual && withFault(subject, first, what);
}

/** A trial in which a search hides a row, though a word of that row was typed as the page spells it. */
async function findMissedRow(subject: Subject, { choice, view }: Trial, retype: Retype) {
  const [whole, narrowed] = await Promise.all([screensOf(choice.on), screensOf(view)]);
  const texts = whole.after && narrowed.after ? firstLostRow(whole.after, narrowed.after) : [];
  const [word, ...others] = new Set(
    texts.slice(0, MAX_TEXTS).map((text) => /\p{L}{3,}/u.exec(text)![0]),
  );
  if (!word) return undefined;
  const hasRow = async (trial: Trial | undefined, side: keyof Screens = 'after') =>
    !!trial && !!(await screensOf(trial.view))[side]?.nodes.some(({ text }) => text === texts[0]);

  const trial = await retype(word);
  if (!trial || isControlFault(trial.tried.outcome)) return trial;
  if (await hasRow(trial)) return undefined;
  const shouldFind = choice.steps.before
    ? await hasRow(trial, 'before')
    : await someEdit(subject, ({ added }) => COMPARES_TEXT.test(added));
  if (!shouldFind && !choice.failure) return undefined;

  // The search may be of another column, unless it finds this word in small letters.
  const small = word.toLowerCase();
  if (small === word || !(await hasRow(await retype(small)))) {
    for (const other of others) {
      const next = await retype(other);
      if (!next || (await hasRow(next))) return undefined;
    }
  }
  return withFault(
    subject,
    trial,
    `hides ${quote(texts[0]!, 40)} when ${quote(word, 40)} is typed`,
  );
}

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
