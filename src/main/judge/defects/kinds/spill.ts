import type { Box } from '../../../../shared/signals.ts';
import { quote } from '../../../../shared/text.ts';
import { area, bottom, intersect, right } from '../../boxes.ts';
import { commonest, distance } from '../../colour.ts';
import { hasBorder } from '../../page/looks.ts';
import { type Finding, NEAR_MISS } from '../finding.ts';
import { isMoved, isOutOfFlow } from '../harmless.ts';
import { coloursIn, paintOf, paintOver } from '../ink.ts';
import {
  type Axis,
  excess,
  isUnfolded,
  type Layout,
  type NodeTest,
  SIZE_STYLES,
} from '../layout.ts';
import { hides, type TextRow } from '../texts.ts';

/** How far text must reach out of its box, in ems, and a picture or a box, in CSS pixels. */
const OUT = { text: { x: 0.6, y: 0.4 }, element: 12 };
/** A white card on the palest grey page differs by this much. */
const VISIBLE_EDGE = 4;

/** It has a fill or a border all round, so that a person sees what is in it and what is not. */
export const isDrawnBox: NodeTest = ({ tag }, style) =>
  !/^(?:html|body|tr|thead|tbody|tfoot)$/.test(tag) &&
  !/^(?:inline|contents)$/.test(style.display) &&
  (paintOf(style['background-color']).alpha > 0 ||
    style['background-image'] !== 'none' ||
    !/(?:^| )0px/.test(style['border-width']));

/** It was put where it is, and not left there for want of room. */
export const isPlaced: NodeTest = (node, style) =>
  isOutOfFlow(node, style) ||
  isMoved(node, style) ||
  style.margin.includes('-') ||
  (style.position !== 'static' && /[1-9]/.test(style.inset));

interface Content {
  node: number;
  /** Where to start the search for its box. */
  from: number;
  box: Box;
  subject: string;
  least: Record<Axis, number>;
}

/** Text, pictures and boxes that do not fit in the box that is drawn around them. */
export function findSpilledContent(layout: Layout, texts: TextRow[]): Finding[] {
  const least = OUT.element * layout.tree.scale;
  const words = texts
    .filter(({ inField, covers }) => !inField && !covers.some(hides))
    .map(({ node, box, whole, em }): Content => {
      const least = { x: OUT.text.x * em, y: OUT.text.y * em };
      return { node, from: node, box, subject: quote(whole), least };
    });
  const elements = layout.nodes.flatMap((each, node): Content[] => {
    const isDrawn = /^(?:img|video|canvas)$/.test(each.tag) || isDrawnBox(each, layout.style(node));
    if (!isDrawn || each.parent < 0) return [];
    const [box, subject] = [layout.shown(node), each.name ? quote(each.name) : layout.label(node)];
    return [{ node, from: each.parent, box, subject, least: { x: least, y: least } }];
  });
  return [...words, ...elements].flatMap((content) => spillOf(layout, content));
}

function spillOf(layout: Layout, { node, from, box, subject, least }: Content): Finding[] {
  const holder = layout.closest(from, isDrawnBox);
  if (holder === undefined || area(box) === 0) return [];
  const isBetween = (test: NodeTest) => (layout.closest(node, test) ?? holder) > holder;
  if (isBetween(isPlaced) || isBetween(isUnfolded)) return [];
  const outer = layout.node(holder).box;
  const [x, y] = [excess(box, outer, 'x') / least.x, excess(box, outer, 'y') / least.y];
  const [axis, severity] = x >= y ? (['x', x] as const) : (['y', y] as const);
  if (severity < NEAR_MISS || area(outer) === 0 || !hasVisibleEdge(layout, holder, axis)) return [];

  const own = axis === 'x' ? layout.declarations(node, 'min-width', 'width', 'white-space') : '';
  const room = layout.declarations(holder, ...SIZE_STYLES[axis]);
  const causes = [
    room && `${layout.label(holder)} has ${room}`,
    own && node !== holder && `${layout.label(node)} has ${own}`,
  ];
  return [
    {
      kind: 'overflow',
      node,
      box,
      subject,
      severity,
      group: `${holder}`,
      who: subject.startsWith('"') ? subject : 'An element',
      what: `sticks out of ${layout.label(holder)} by ${layout.px(excess(box, outer, axis))}`,
      plainly: `sticks out of its box by ${layout.px(excess(box, outer, axis))}`,
      why: causes.filter(Boolean).join(', and ') || undefined,
    },
  ];
}

/** Whether the pixels show where the box ends: a wrapper in the page's own colour has no edge. */
export function hasVisibleEdge(layout: Layout, holder: number, axis: Axis): boolean {
  const { box } = layout.node(holder);
  const line = (offset: number): Box =>
    axis === 'x'
      ? { ...box, x: Math.round(right(box)) + offset, w: 1 }
      : { ...box, y: Math.round(bottom(box)) + offset, h: 1 };
  const shown = layout.windowOf(layout.node(holder).clipper);
  const colours = [-3, -1, 2].map((offset) =>
    coloursIn(layout.pixels, intersect(line(offset), shown)),
  );
  if (colours.some(({ length }) => length === 0)) return false;
  const [inside, border, outside] = colours.map((each) => commonest(each).value);
  const style = layout.style(holder);
  if (hasBorder(style) && distance(border!, outside!) >= VISIBLE_EDGE) return true;
  // The edge of a child that fills it is not its own.
  const fill = paintOver(paintOf(style['background-color']), outside!);
  const isOwn = style['background-image'] !== 'none' || distance(inside!, fill) < VISIBLE_EDGE;
  return isOwn && distance(inside!, outside!) >= VISIBLE_EDGE;
}
