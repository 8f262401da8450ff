// A new box that draws nothing, but lays out what was there before.
import { isPainted } from '../../page/looks.ts';
import { stepOf } from '../../page/selector.ts';
import { sentence } from '../../words.ts';
import { type Finding, type IsVisible, partOf, subjectOfParts } from './finding.ts';
import type { Matching } from './matching.ts';
import { isResized, offsetOf } from './moves.ts';
import { styleChangesOf } from './style-changes.ts';

/** What a plain `<div>` has. */
const PLAIN = { display: 'block', padding: '0px', margin: '0px', 'max-width': 'none' };

export function describeWrappers(matching: Matching, isVisible: IsVisible): Finding[] {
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
    const [change] = styleChangesOf({ ...style, ...PLAIN }, style, 1);
    const parts = held.map((now) => partOf(matching, matching.was(now), now));
    if (!change || !parts.some((part) => isVisible({ after: part.after }))) return [];
    const setting = change.phrase.replace(/ \S+ to /, ' ');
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
