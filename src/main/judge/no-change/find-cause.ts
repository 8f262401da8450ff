// Why two frames of a page are the same although it was edited, as far as the trees can tell.
import type { Box } from '../../../shared/signals.ts';
import { area, overlaps } from '../boxes.ts';
import type { Finding } from '../changes/tree/finding.ts';
import { findCauses, matchScreens, type PageScreen } from '../changes/tree/index.ts';
import type { Matching } from '../changes/tree/matching.ts';
import { compareScreens } from '../compare.ts';
import { ignoredBoxes, unsteadyBoxes } from '../masks.ts';
import { nameOf } from '../page/names.ts';
import type { JudgeOptions } from '../types.ts';
import { type Cause, checkWith, stepOn, withStep } from './cause.ts';
import { findCauseInClosedPart } from './closed.ts';
import { findCauseInIdleStyle } from './idle-style.ts';
import { findCauseInFileName } from './undrawn.ts';

const ASK_THE_USER =
  "If that is the edit, tell the user, who can stop ignoring it in Glance's window.";

/** The likeliest reason why the edit does not show, if the trees give any. */
export function findCause(
  before: PageScreen,
  after: PageScreen,
  { ignore, files }: Pick<JudgeOptions, 'ignore' | 'files'>,
): Cause | undefined {
  const matching = matchScreens(before, after);
  const noise = ignore.filter(({ isNoise }) => isNoise);
  const unsteady = [
    ...[before, after].flatMap(unsteadyBoxes),
    ...ignoredBoxes(before, after, noise),
  ];
  const ignored = ignoredBoxes(before, after, ignore);
  const unseen = findCauses(matching, () => true).filter(
    (one) => !isInMasks(one, unsteady) && !isNewStamp(matching, one),
  );
  const inTheOpen = unseen.filter((one) => !isInMasks(one, ignored));
  const isMasked = () =>
    ignore.length > noise.length &&
    compareScreens(before, after, { ignore: noise }).changed.list.length > 0;
  const hidden =
    findCauseInClosedPart(matching) ??
    behindModal(matching, inTheOpen) ??
    outOfView(matching, inTheOpen) ??
    findCauseInIdleStyle(matching);
  if (hidden) return { ...hidden, isHidden: true };
  // An ignored region is one that keeps changing, so it is the last to be blamed.
  return (
    withoutEffect(inTheOpen) ??
    (isMasked() ? inIgnoredRegion(unseen.find((one) => isInMasks(one, ignored))) : undefined) ??
    findCauseInFileName(matching.after, files)
  );
}

function behindModal(matching: Matching, unseen: Finding[]): Cause | undefined {
  const { before, after } = matching;
  const { modal } = after.tree;
  if (modal === undefined) return undefined;
  const isBehind = ({ was, now }: Finding['parts'][number]) =>
    now === undefined ? !before.holds(matching.was(modal), was!) : !after.holds(modal, now);
  const hidden = unseen.find(({ parts }) => parts.every(isBehind));
  if (!hidden) return undefined;
  const advice = checkWith(`the step that closes it, such as ${withStep('press Escape')}`);
  return { text: `The edit is behind the open ${nameOf(after, modal)}: ${hidden.text}`, advice };
}

/** In a slide or a panel that has to be scrolled, or past the end of the frame. */
function outOfView({ after }: Matching, unseen: Finding[]): Cause | undefined {
  const found = unseen.find(({ parts }) =>
    parts.every((part) => part.after && area(part.after) === 0),
  );
  if (!found) return undefined;
  const step = withStep(stepOn(after, 'scroll', found.parts[0]!.now!));
  const advice = checkWith(`${step}, or those that bring it into view`);
  return { text: `The edit is out of view: ${found.text}`, advice };
}

const withoutEffect = ([first]: Finding[]): Cause | undefined =>
  first && {
    text: `The edit reached the page, but is covered or makes no difference to the eye: ${first.text}`,
    isVague: true,
  };

const inIgnoredRegion = (finding?: Finding): Cause => ({
  text: `Only an ignored region differs${finding ? `: ${finding.text}` : '.'}`,
  advice: ASK_THE_USER,
});

const isInMasks = ({ parts }: Finding, masks: Box[]): boolean =>
  parts.every(({ before, after }) =>
    masks.some((mask) => [before, after].some((box) => box && overlaps(box, mask))),
  );

/** A server may stamp a picture's address with the time, so that no cache keeps it. */
const isNewStamp = ({ before, after }: Matching, { parts }: Finding): boolean =>
  parts.every(({ was, now }) => {
    if (was === undefined || now === undefined) return false;
    const [from = '', to = ''] = [before.node(was).src, after.node(now).src];
    const unstamped = (src: string) => src.replace(/(?<=\?.*)\d{9,}/, '');
    return from !== to && unstamped(from) === unstamped(to);
  });
