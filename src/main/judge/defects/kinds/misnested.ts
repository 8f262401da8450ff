// A part of the page that an unclosed tag has swallowed, or that a spare end tag has thrown out.
import { area } from '../../boxes.ts';
import { lowest } from '../../groups.ts';
import { type Edited, whoIs } from '../edited.ts';
import type { Finding } from '../finding.ts';
import type { Layout } from '../layout.ts';

/** A part has left its column if an edge has moved by this share of its width. */
const DISPLACED = 0.1;

export function findMisnested({ before, after, matching, openTags }: Edited): Finding[] {
  const [had, has] = openTags ?? [];
  const [tag, open] =
    Object.entries(has ?? {}).find(
      ([name, count]) => had && Math.abs(count) > Math.abs(had[name] ?? 0),
    ) ?? [];
  if (!tag) return [];

  const depthOf = (layout: Layout, at: number) => layout.pathFrom(at).length;
  const isDisplaced = ([was, now]: [number, number]) => {
    const [old, box] = [before.node(was).box, after.node(now).box];
    const shift = Math.max(Math.abs(box.x - old.x), Math.abs(box.x + box.w - old.x - old.w));
    return (
      matching.new.letters[now]! > 0 &&
      matching.haveSameContent(was, now) &&
      shift > old.w * DISPLACED &&
      Math.sign(depthOf(after, now) - depthOf(before, was)) === Math.sign(open!)
    );
  };
  const displaced = [...matching.pairs()].filter(isDisplaced).map(([, now]) => now);
  const now = lowest(displaced, (at) => -area(after.node(at).box));
  if (now === undefined) return [];
  return [
    {
      kind: 'distorted',
      node: now,
      box: after.shown(now),
      subject: tag,
      group: `misnested ${tag}`,
      severity: 1,
      who: whoIs(matching.after, now),
      what: `has ${open! > 0 ? 'slipped into another' : 'fallen out of its'} part of the page`,
      why: `the HTML now has a ${open! > 0 ? `<${tag}> that is never closed` : `</${tag}> too many`}`,
    },
  ];
}
