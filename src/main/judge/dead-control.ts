// A control that no longer does what it did, told by what a click on it did on both sides.
import type { Click, Field } from '../../shared/controls.ts';
import { isIgnored } from '../../shared/defects.ts';
import type { PageSignals } from '../../shared/signals.ts';
import { plain, quote } from '../../shared/text.ts';
import type { Tree, TreeNode } from '../../shared/tree.ts';
import type { EditText } from './defects/edit-text.ts';
import { FEWEST_ITEMS } from './defects/edited.ts';
import { isBarHigh } from './page/looks.ts';
import type { Judgement, JudgeOptions } from './types.ts';

type Defect = Judgement['defects'][number];
type Verdict = Pick<Judgement, 'verdict' | 'reason' | 'advice' | 'defects' | 'warnings'>;

type Intent = Pick<EditText, 'dropsMarkup' | 'addsCondition'> & { writesConfirm?: boolean };

/** What is wrong with a control, as the rest of a sentence about it. */
export interface ControlFault {
  what: string;
  isSure: boolean;
}

/** `after` is the page once the control has been clicked. Some edits may intend a loss, and so may an unknown one. */
export function findControlFault(
  was?: Click,
  after?: PageSignals,
  { dropsMarkup, addsCondition, writesConfirm }: Intent = {
    dropsMarkup: true,
    addsCondition: true,
  },
): ControlFault | undefined {
  const now = after?.click;
  if (now?.losesFocus && !was?.losesFocus)
    return { what: 'loses the focus after each key, since it is drawn anew', isSure: true };
  if (now?.lacksForm && !was?.lacksForm && now.effects.length === 0 && !now.hasStirred)
    return { what: 'stands outside its form, and so does not send it', isSure: true };
  if (now?.dropsText && now.echo && !was?.dropsText)
    return { what: `puts what is typed into ${quote(now.echo.name, 40)}`, isSure: true };
  const unasked = now && findUnasked(was, now, writesConfirm);
  if (unasked) return unasked;
  if (now?.otherRow && !was?.otherRow) return removesElsewhere(now.otherRow);
  if (now?.showsOtherRow && was?.showsOwnRow)
    return { what: `now shows ${quote(now.showsOtherRow, 40)} of another row`, isSure: true };
  // While a request is under way, every row's button may say so. A few cards may share one switch.
  if (now?.switchedRows && !was?.switchedRows && !now.effects.some(({ kind }) => kind === 'sends'))
    return {
      what: `switches all ${now.switchedRows} rows of its list, and not only its own`,
      isSure: now.switchedRows > FEWEST_ITEMS,
    };
  if (!was || !now || was.thrown.length > 0) return undefined;
  const sendsAlike = now.effects.some(
    ({ kind, text }) => /sends|goes/.test(kind) && was.effects.some((each) => each.text === text),
  );
  const words = after.text.map(({ text }) => bare(text)).join('');
  const there = (some: string[]) => some.filter((each) => words.includes(bare(each))).length;
  const showsLess = there(was.shown) <= was.shown.length / 2;
  if (showsLess && scrollsInstead(was, now))
    return {
      what: `now only scrolls: it used to show ${quote(was.shown[0]!, 40)}`,
      isSure: !dropsMarkup && !addsCondition,
    };
  if (now.effects.length > 0)
    return (
      findOtherRow(was, now) ??
      (showsLess ? findLostPanel(was, now, dropsMarkup) : undefined) ??
      (sendsAlike ? findLostFields(was.fields, now.fields) : undefined)
    );
  const [did] = was.effects;
  // One that now starts out chosen, as a new default tab does, has nothing left to do.
  const hasOtherState = was.state && now.state && isChosen(now.state) !== isChosen(was.state);
  if (!did || hasOtherState) return undefined;
  const isDone =
    was.shown.length > 0
      ? there(was.shown) === was.shown.length
      : was.hidden.length > 0 && there(was.hidden) === 0;
  if (isDone) return undefined;

  const isTelling = was.effects.some(
    ({ kind }) => kind !== 'changes' && (kind !== 'shows' || showsLess),
  );
  const infinitive = did.text.replace(/^(?:(go)es|(cop)ies|(\w+)s)\b/, (_, go, cop, verb) =>
    cop ? 'copy' : String(go ?? verb),
  );
  return {
    what: `${now.hasStirred ? 'seems to do nothing now' : 'now does nothing'}: it used to ${infinitive}`,
    isSure: !now.hasStirred && (isTelling || was.start === now.start),
  };
}

/** A control that goes ahead when its question is declined, or that has stopped asking it. */
function findUnasked(
  was: Click | undefined,
  now: Click,
  isToAsk = false,
): ControlFault | undefined {
  const { write } = now;
  if (!write || was?.write) return undefined;
  // A question may only choose between two ways to act, as whether to keep a copy.
  if (now.isDeclined && (was?.isDeclined || now.submission?.by === 'post'))
    return { what: `sends ${write} though its question is declined`, isSure: true };
  if (now.isDeclined || !was?.isDeclined) return undefined;
  return { what: `now sends ${write} without asking first`, isSure: isToAsk };
}

/** A row's button that takes as much off the page as it did, but of another row. */
function findOtherRow(was: Click, now: Click): ControlFault | undefined {
  const lost = now.hidden.find((words) => !was.hidden.includes(words));
  const isAsMuch = now.hidden.length === was.hidden.length && now.shown.length <= was.shown.length;
  if (lost === undefined || !was.takesOwnRow || now.takesOwnRow || !isAsMuch) return undefined;
  return removesElsewhere(lost);
}

const removesElsewhere = (words: string): ControlFault => ({
  what: `removes ${quote(words, 40)} elsewhere, and leaves its own row`,
  isSure: true,
});

/** A tab or an opener that only takes something away, with nothing in its place. */
function findLostPanel(was: Click, now: Click, dropsMarkup: boolean): ControlFault | undefined {
  const [lost] = now.hidden;
  if (lost === undefined || now.effects.some(({ kind }) => kind !== 'hides')) return undefined;
  // One whose part now starts out open hides what it used to show.
  if (was.shown.length < FEWEST_ITEMS || was.shown.includes(lost)) return undefined;
  const isTab = now.state?.startsWith('false') === true;
  const what = `now only hides ${quote(lost, 40)}: it used to show ${quote(was.shown[0]!, 40)}`;
  return { what, isSure: !dropsMarkup && (isTab || was.start === now.start) };
}

/** Whether a control that brought words up, on the very same page, now does no more than scroll it. */
const scrollsInstead = (was: Click, now: Click): boolean =>
  was.shown.length >= FEWEST_ITEMS &&
  was.start === now.start &&
  !!now.onlyScrolls &&
  now.effects.every(({ kind }) => kind === 'changes');

interface Side {
  page: PageSignals;
  tree: Tree;
}

/** A control that draws what it opens where none of its words can be seen. A new one has no `before`. */
export function findOpenedOutOfSight(
  before: Side | undefined,
  after: Side,
): ControlFault | undefined {
  const [was = [], now = []] = [before, after].map((side) => side?.page.click?.shown);
  const opened = before ? now.filter((each) => was.includes(each)) : now;
  const nodesWith = ({ nodes }: Tree, words: string) =>
    nodes.filter(({ text }) => text?.includes(words));
  const isInSight = ({ page, tree }: Side, words: string) =>
    bare(page.text.map(({ text }) => text).join('')).includes(bare(words)) &&
    nodesWith(tree, words).some((node) => !isBelowBar(tree, node));
  // A notice that has gone again is in no tree.
  const isLost = (words: string) =>
    (!before || isInSight(before, words)) &&
    nodesWith(after.tree, words).length > 0 &&
    !isInSight(after, words);
  if (opened.length < (before ? 1 : 2) || !opened.every(isLost)) return undefined;
  const what = `${before ? 'now ' : ''}opens ${quote(opened[0]!, 40)} where it cannot be seen`;
  return { what, isSure: true };
}

/** Capture unfolds whatever scrolls, but nobody scrolls a bar to find its menu. */
function isBelowBar({ nodes, viewport }: Tree, node: TreeNode): boolean {
  for (let by = nodes[node.clipper ?? -1]; by; by = nodes[by.clipper ?? -1]) {
    const { h } = by.folded ?? by.box;
    if (isBarHigh(h, viewport) && node.box.y + node.box.h / 2 > by.box.y + h) return true;
  }
  return false;
}

const isChosen = (state: string): boolean => /true|page|step/.test(state);

const bare = (text: string): string => text.toLowerCase().replace(/\s+/g, '');

/** A field that was taken off the page, or given another name, is meant to go. */
function findLostFields(was: Field[], now: Field[]): ControlFault | undefined {
  const isSent = (name: string, fields: Field[]) =>
    fields.some((each) => each.name === name && each.isSent);

  const hasNewHidden = now.some((each) => each.isHidden && each.isSent && !isSent(each.name, was));
  const [olds, news] = [was, now].map((all) => all.filter(({ isHidden }) => !isHidden));
  // One that was written anew is known by its place.
  const isCutOff = (field: Field) =>
    (field.label !== '' && now.some(({ label, name }) => label === field.label && name === '')) ||
    (olds!.length === news!.length && news![olds!.indexOf(field)]?.name === '');
  const isOnPage = ({ name }: Field) => now.some((each) => each.name === name && !each.isHidden);
  const lost = was
    .filter((each) => each.isSent && each.name && !isSent(each.name, now))
    .filter((each) => (each.isHidden ? !hasNewHidden && !isOnPage(each) : isCutOff(each)));
  const names = [...new Set(lost.map(({ name }) => quote(name, 40)))].slice(0, 4);
  if (names.length === 0) return undefined;
  return { what: `no longer sends the field ${names.join(' or ')} with its form`, isSure: true };
}

/** Adds a dead control to a view's verdict, as the `defects` setting says. */
export function withControlFault<T extends Verdict>(
  judged: T,
  fault: ControlFault | undefined,
  { who, region = null, selector = null }: { who: string } & Partial<Defect>,
  { defects: mode = 'fail', ignoredDefects }: Pick<JudgeOptions, 'defects' | 'ignoredDefects'> = {},
): T {
  if (!fault || mode === 'off' || judged.verdict === 'ERROR_SCREEN') return judged;
  const text = plain(`${who}${selector ? ` (${selector})` : ''} ${fault.what}.`);
  const gist = plain(`${who} ${fault.what}.`);
  const defect: Defect = { kind: 'dead_control', text, gist, region, selector, new: true };
  if (isIgnored(defect, ignoredDefects)) return judged;
  if (!fault.isSure || mode === 'warn') {
    const warnings = [...judged.warnings, { code: fault.isSure ? 'defect' : 'slight_fault', text }];
    return { ...judged, warnings, defects: [...(fault.isSure ? [defect] : []), ...judged.defects] };
  }
  return {
    ...judged,
    verdict: 'BROKEN',
    reason: judged.verdict === 'BROKEN' ? `${text} ${judged.reason}` : text,
    advice: undefined,
    defects: [{ ...defect, quoted: true }, ...judged.defects],
  };
}
