// The words for styles that changed, with all the elements that changed alike in one sentence.
import { area, spanOf } from '../../boxes.ts';
import { sentence } from '../../words.ts';
import type { Facet } from './style-changes.ts';
import { type Finding, subjectOfParts } from './finding.ts';
import type { Matching } from './matching.ts';
import { direction } from '../description.ts';
import { isResized, offsetOf } from './moves.ts';
import { labelOf } from '../../page/names.ts';
import type { Outline } from '../../page/outline.ts';
import type { Restyled } from './restyled.ts';
import { spell } from './values.ts';

const MOST_PHRASES = 3;

export function tellStyles(matching: Matching, restyled: Restyled[]): Finding[] {
  const { after } = matching;
  // A brand's colour changes in text, grounds and borders at once.
  const alike = Map.groupBy(restyled, ({ facet }) => facet.colours?.join() ?? facet.phrase);
  const elementsOf = (group: Restyled[]) => [...new Set(group.map(({ now }) => now))];
  const sets = Map.groupBy(alike.values(), (group) => elementsOf(group).join());
  const findings = [...sets.values()].map((groups): Finding => {
    const parts = [...Map.groupBy(groups.flat(), ({ now }) => now).values()].map(mergeBoxes);
    const facets = groups.map(facetOf);
    const subject = subjectOfParts(matching, parts);
    const text_after = parts.length === 1 ? labelOf(after, parts[0]!.now) : undefined;
    return { parts, text_after, ...tellFacets(matching, subject, facets, parts) };
  });
  const size = ({ parts }: Finding) => parts.reduce((sum, part) => sum + area(part.after!), 0);
  return findings.sort((a, b) => size(b) - size(a));
}

function tellFacets(matching: Matching, subject: string, facets: Facet[], parts: Restyled[]) {
  const phrases = facets.slice(0, MOST_PHRASES).map(({ phrase }) => phrase);
  const listed = phrases.join(', ') + (facets.length > MOST_PHRASES ? ', and more' : '');
  const [first] = facets as [Facet];
  const [{ was, now }] = parts as [Restyled];
  if (facets.every(({ colours }) => colours)) {
    const colour_before = solid(first.colours![0], matching.before, was);
    const colour_after = solid(first.colours![1], matching.after, now);
    const text = sentence(`${subject}: ${listed}`);
    return { kind: 'recoloured' as const, text, colour_before, colour_after };
  }
  const distance = offsetOf(matching, was, now);
  const isMove = parts.length === 1 && facets.every(({ shows }) => shows === 'layout');
  if (isMove && distance && !isResized(matching, was, now)) {
    const text = sentence(`${subject} moved ${direction(distance)} (${listed})`);
    return { kind: 'moved' as const, text, distance };
  }
  const isSizeOfText =
    facets.length === 1 && first.name === 'font-size' && matching.after.node(now).text;
  const told = isSizeOfText ? ` ${listed.replace('text size', 'went from')}` : `: ${listed}`;
  return { kind: 'changed' as const, text: sentence(subject + told) };
}

/** As `#rrggbb`. Where an element has no ground, the one behind it shows. */
function solid(colour: string, page: Outline, at: number): string {
  const grounds = page.ancestry(at).map((outer) => spell(page.style(outer)['background-color']));
  const shown = colour === 'none' ? grounds.find((ground) => ground !== 'none') : colour;
  return shown?.slice(0, '#rrggbb'.length) ?? '#ffffff';
}

const mergeBoxes = (ones: Restyled[]): Restyled => ({
  ...ones[0]!,
  before: spanOf(ones.map(({ before }) => before)),
  after: spanOf(ones.map(({ after }) => after)),
});

/** The group's facet. One colour that changed in several roles is just a colour. */
function facetOf(group: Restyled[]): Facet {
  const { facet } = group[0]!;
  const isMixed = group.some((one) => one.facet.phrase !== facet.phrase);
  return isMixed ? { ...facet, phrase: `colour ${facet.colours!.join(' to ')}` } : facet;
}
