// A new box that draws nothing, but lays out what was there before.
import { stepOf } from '../../page/selector.ts';
import { sentence } from '../../words.ts';
import { facetsOf } from './style-changes.ts';
import { type Finding, partOf, type Shows, subjectOfParts } from './finding.ts';
import type { Matching } from './matching.ts';
import { isResized, offsetOf } from './moves.ts';
import { isPainted } from '../../page/looks.ts';

/** What a plain `<div>` has. */
const PLAIN = { display: 'block', padding: '0px', margin: '0px', 'max-width': 'none' };

export function tellWrappers(matching: Matching, shows: Shows): Finding[] {
  const { after } = matching;
  const wrappers = [...after.nodes.keys()].flatMap((at) => {
    const [style, parent] = [after.style(at), after.parent(at)];
    if (matching.was(at) >= 0 || matching.was(parent) < 0 || isPainted(style)) return [];
    const held = after.children(at).filter((child) => matching.was(child) >= 0);
    const carried = JSON.stringify(offsetOf(matching, matching.was(parent), parent));
    const isDisplaced = (now: number) =>
      isResized(matching, matching.was(now), now) ||
      JSON.stringify(offsetOf(matching, matching.was(now), now)) !== carried;
    if (!held.some(isDisplaced)) return [];
    const [facet] = facetsOf({ ...style, ...PLAIN }, style, 1);
    const parts = held.map((now) => partOf(matching, matching.was(now), now));
    if (!facet || !parts.some((part) => shows({ after: part.after }))) return [];
    const setting = facet.phrase.replace(/ \S+ to /, ' ');
    return [{ parts, box: `${stepOf(after.node(at))} (${setting})` }];
  });
  return [...Map.groupBy(wrappers, ({ box }) => box)].map(([box, alike]) => {
    const parts = alike.flatMap((one) => one.parts);
    const subject = subjectOfParts(matching, parts);
    const distance = offsetOf(matching, parts.at(-1)!.was, parts.at(-1)!.now);
    const text = sentence(`${subject} moved into a new ${box}`);
    return { kind: distance ? 'moved' : 'changed', parts, text, distance };
  });
}
