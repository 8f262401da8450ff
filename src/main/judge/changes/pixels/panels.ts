// A panel's change often explains, or is explained by, what happened inside it.
import { contains, grow, overlaps } from '../../boxes.ts';
import { distance } from '../../colour.ts';
import type { Pair } from './align.ts';
import type { Comparison } from './comparison.ts';
import type { Element } from './elements.ts';
import { type Finding, findingOf, placesOf } from './finding.ts';
import { recolouring } from './likeness.ts';

/** A panel with no more elements than this is a control, such as a button with an icon. */
const CONTROL_PARTS = 2;

/** A panel whose size changed: nothing to report if it only follows its content. */
export function explainResize(
  comparison: Comparison,
  { was, now }: Pair,
  others: Finding[],
): Finding[] {
  const colours = was.type === 'panel' && recolouring(comparison, was, now, true);
  // A panel that starts above the rows that were looked at shows no true colour.
  if (colours && comparison.changed.touches({ ...now, h: 12 }))
    return [{ ...findingOf('recoloured', [was], [now]), colours }];
  const near = others.filter((other) =>
    placesOf(other).some((box) => overlaps(grow(was, 2), box) || overlaps(grow(now, 2), box)),
  );
  const parts = comparison.now.filter((element) => element !== now && contains(now, element));
  const isControl = was.type === 'panel' && parts.length <= CONTROL_PARTS;
  const causes = near.filter(
    ({ kind }) => kind !== 'recoloured' && !(isControl && kind === 'moved'),
  );
  return causes.length > 0 ? [] : [findingOf('changed', [was], [now])];
}

/** A panel that came or went around content that stayed is a new background or border. */
export function explainWrapper(
  comparison: Comparison,
  panel: Element,
  kept: Element[],
): Finding | undefined {
  if (panel.type !== 'panel' || !kept.some((element) => contains(panel, element))) return undefined;
  const at = (panel.y + Math.min(12, Math.ceil(panel.h / 8))) * comparison.after.width;
  const middle = at + panel.x + (panel.w >> 1);
  const colours = [comparison.before.colours[middle]!, comparison.after.colours[middle]!];
  const place = { before: panel, after: panel, was: [], now: [] };
  return distance(colours[0]!, colours[1]!) > comparison.tolerance
    ? { kind: 'recoloured', ...place, colours }
    : { kind: 'changed', ...place };
}
