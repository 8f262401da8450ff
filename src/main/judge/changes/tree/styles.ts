// The words for styles that changed, with all the elements that changed alike in one sentence.
import { area, spanOf } from '../../boxes.ts';
import { labelOf } from '../../page/names.ts';
import type { Outline } from '../../page/outline.ts';
import { sentence } from '../../words.ts';
import { describeOffset } from '../description.ts';
import { type Finding, subjectOfParts } from './finding.ts';
import type { Matching } from './matching.ts';
import { isResized, offsetOf } from './moves.ts';
import type { Restyled } from './restyled.ts';
import type { StyleChange } from './style-changes.ts';
import { formatValue } from './values.ts';

const MOST_PHRASES = 3;

export function describeStyles(matching: Matching, restyled: Restyled[]): Finding[] {
  const { after } = matching;
  // A brand's colour changes in text, grounds and borders at once.
  const alike = Map.groupBy(restyled, ({ change }) => change.colours?.join() ?? change.phrase);
  const elementsOf = (group: Restyled[]) => [...new Set(group.map(({ now }) => now))];
  const sets = Map.groupBy(alike.values(), (group) => elementsOf(group).join());
  const findings = [...sets.values()].map((groups): Finding => {
    const parts = [...Map.groupBy(groups.flat(), ({ now }) => now).values()].map(mergeBoxes);
    const changes = groups.map(styleChangeOf);
    const subject = subjectOfParts(matching, parts);
    const text_after = parts.length === 1 ? labelOf(after, parts[0]!.now) : undefined;
    return { parts, text_after, ...describeStyleChanges(matching, subject, changes, parts) };
  });
  const size = ({ parts }: Finding) => parts.reduce((sum, part) => sum + area(part.after!), 0);
  return findings.sort((a, b) => size(b) - size(a));
}

function describeStyleChanges(
  matching: Matching,
  subject: string,
  changes: StyleChange[],
  parts: Restyled[],
) {
  const phrases = changes.slice(0, MOST_PHRASES).map(({ phrase }) => phrase);
  const listed = phrases.join(', ') + (changes.length > MOST_PHRASES ? ', and more' : '');
  const [first] = changes as [StyleChange];
  const [{ was, now }] = parts as [Restyled];
  if (changes.every(({ colours }) => colours)) {
    const colour_before = solidColour(first.colours![0], matching.before, was);
    const colour_after = solidColour(first.colours![1], matching.after, now);
    const text = sentence(`${subject}: ${listed}`);
    return { kind: 'recoloured' as const, text, colour_before, colour_after };
  }
  const distance = offsetOf(matching, was, now);
  const isMove = parts.length === 1 && changes.every(({ shows }) => shows === 'layout');
  if (isMove && distance && !isResized(matching, was, now)) {
    const text = sentence(`${subject} moved ${describeOffset(distance)} (${listed})`);
    return { kind: 'moved' as const, text, distance };
  }
  const isSizeOfText =
    changes.length === 1 && first.name === 'font-size' && matching.after.node(now).text;
  const told = isSizeOfText ? ` ${listed.replace('text size', 'went from')}` : `: ${listed}`;
  return { kind: 'changed' as const, text: sentence(subject + told) };
}

/** As `#rrggbb`. Where an element has no ground, the one behind it shows. */
function solidColour(colour: string, page: Outline, at: number): string {
  const grounds = page
    .ancestry(at)
    .map((outer) => formatValue(page.style(outer)['background-color']));
  const shown = colour === 'none' ? grounds.find((ground) => ground !== 'none') : colour;
  return shown?.slice(0, '#rrggbb'.length) ?? '#ffffff';
}

const mergeBoxes = (ones: Restyled[]): Restyled => ({
  ...ones[0]!,
  before: spanOf(ones.map(({ before }) => before)),
  after: spanOf(ones.map(({ after }) => after)),
});

/** The group's change. One colour that changed in several roles is just a colour. */
function styleChangeOf(group: Restyled[]): StyleChange {
  const { change } = group[0]!;
  const isMixed = group.some((one) => one.change.phrase !== change.phrase);
  return isMixed ? { ...change, phrase: `colour ${change.colours!.join(' to ')}` } : change;
}
