// What Glance tells the user after the agent's final reply.
import type { Finding } from '../../../shared/check.ts';
import { VERDICT_LABELS } from '../../../shared/labels.ts';
import { plain, quote } from '../../../shared/text.ts';
import type { Verdict } from '../../../shared/verdicts.ts';
import { listSome, nameFiles, nameView, whereIs } from '../../views/names.ts';
import { isSite, routeOf, type View } from '../../views/view.ts';
import { appAt, dueViews, standingFailures, uncheckedUiEdits } from '../queries.ts';
import type { Failure, LastCheck, SessionState, UnseenPart } from '../state.ts';

/** The agent's reply names a verdict by its code, and the window by its label. */
const WITH_CODES = { failed: 'failed with', name: (verdict: Verdict): string => verdict };
type Wording = typeof WITH_CODES;
const WITH_LABELS: Wording = {
  failed: 'failed:',
  name: (verdict) => VERDICT_LABELS[verdict].toLowerCase(),
};

/** The shortfall as the window shows it. */
export function noticeOf(state: SessionState): Finding {
  return { code: codeOf(state), text: shortfall(state, WITH_LABELS) };
}

/** The worst of the shortfall. `looked` is the least: Glance saw the work, though the agent did not. */
function codeOf(state: SessionState) {
  if (uncheckedUiEdits(state).length > 0) return 'unchecked';
  if (standingFailures(state).length > 0) return 'failing';
  const left = [dueViews(state), state.unseen, state.troubles];
  return left.some(({ length }) => length > 0) ? 'partial' : 'looked';
}

/** All that is unchecked, failing or unjudged, in one line. Empty if nothing is. */
export function shortfall(state: SessionState, wording = WITH_CODES): string {
  const { last, troubles } = state;
  const unchecked = uncheckedUiEdits(state).map((edit) => edit.path);
  const failures = standingFailures(state);
  const due = unchecked.length > 0 ? [] : dueViews(state).map((view) => name(state, view));
  const unseen = state.unseen.filter(({ reason }) => !reason);
  return [
    unchecked.length > 0 && `${notChecked(unchecked, !!last)}.`,
    last?.neglected && lookedInstead(last, last.neglected, failures.length > 0, wording),
    failures[0] && failed(state, failures[0], failures.slice(1), wording),
    due.length > 0 && `Not looked at since the last edit: ${listSome(due, 5)}.`,
    unseen.length > 0 && `Not seen on any screen: ${nameParts(unseen)}. ${unseen[0]!.why}`,
    ...troubles.map(({ text }) => plain(text, 400)),
  ]
    .filter(Boolean)
    .join(' ');
}

/** What a finish with no failure leaves to be said, such as the agent's reasons. A defect that it kept outlasts later checks. */
export function excuses({ kept, last, unseen, turn }: SessionState): Array<string | false> {
  const reasons = [...new Set(kept)].map((reason) => quote(reason, 300));
  const excused = Map.groupBy(
    unseen.filter(({ reason }) => reason),
    ({ reason }) => reason!,
  );
  const expected = last?.verdict === 'NO_CHANGE' && last.expected;
  return [
    reasons.length > 0 && `The agent kept what Glance took for defects: ${listSome(reasons)}`,
    ...[...excused].map(
      ([reason, parts]) =>
        `The agent could not bring ${nameParts(parts)} on screen: ${quote(reason, 300)}`,
    ),
    last?.verdict === 'NO_BASELINE' &&
      last.turn === turn &&
      `The screen was seen, but could not be compared with how it was. ${plain(last.reason, 300)}`,
    !!expected &&
      !excused.has(expected) &&
      `The screen did not change, as the agent expected: ${quote(expected, 300)}`,
  ];
}

export const LOST_SESSION =
  'What Glance had stored of this session was damaged, so its earlier edits went unjudged.';

export const couldNotLook = (cause: string): string => `Glance could not look: ${cause}`;

export const couldNotScan = (root: string): string =>
  `Glance could not tell all that a command changed in ${plain(root, 200)}, as it ran out of time.`;

export const notInRunningApp = (files: string[], url: string): string =>
  `Not seen on any screen: ${nameFiles(files)}. The app that runs, at ${plain(url, 200)}, is not known to use that code.`;

export const notWatched = (folder: string): string =>
  `Glance cannot tell what commands change in ${plain(folder, 200)}, as it watches too many other folders.`;

const nameParts = (parts: UnseenPart[]): string =>
  listSome(
    parts.map(({ path, lines, route }) =>
      path ? `${lines ? 'part of ' : ''}${nameFiles([path])}` : plain(route!, 200),
    ),
    5,
  );

const notChecked = (files: string[], again: boolean): string =>
  `The screen was ${again ? 'not checked again' : 'never checked'} after editing ${nameFiles(files)}`;

const lookedInstead = (
  last: LastCheck,
  files: string[],
  failing: boolean,
  wording: Wording,
): string =>
  `${notChecked(files, !!last.again)}. Glance looked by itself` +
  (failing ? '.' : `: ${wording.name(last.verdict)}. ${plain(last.reason, 300)}`);

function failed(
  state: SessionState,
  { view, verdict, reason }: Failure,
  others: Failure[],
  wording: Wording,
): string {
  const isUsual = state.apps.length < 2 && !whereIs(view, appAt(state, view)?.viewport);
  const which = isUsual ? '' : ` of ${name(state, view)}`;
  const also = others.map((other) => name(state, other.view));
  const rest = also.length > 0 ? ` Also failing: ${listSome(also)}.` : '';
  return `The last check${which} ${wording.failed} ${wording.name(verdict)}. ${plain(reason, 300)}${rest}`;
}

/** With several apps in a session, a route alone does not say which is meant. */
function name(state: SessionState, view: View): string {
  const named = nameView(view, appAt(state, view)?.viewport);
  if (state.apps.length < 2) return named;
  return isSite(view.target) ? new URL(routeOf(view), view.target).host + named : view.target;
}
