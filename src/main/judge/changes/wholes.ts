import type { Box } from '../../../shared/signals.ts';
import { area, bottom, contains, right, wholeOf } from '../boxes.ts';
import { commonest, distance, luma } from '../colour.ts';
import { type Alignment, holdsAny, type Pair, pairReplacements } from './align.ts';
import type { Element } from './elements.ts';
import { type Finding, findingOf } from './finding.ts';
import { isStill } from './likeness.ts';
import type { Scene } from './scene.ts';

/** In a picture, no one colour covers this share. */
const FLAT = 0.3;

/** A dialog covers at least this share of the screen, and dims at least this share of the text. */
const DIALOG = { size: 0.03, dimmed: 0.8 };

/** Places that show another picture than before. */
export function findPictures(scene: Scene, { kept, gone, fresh, anchors }: Alignment): Finding[] {
  return [...kept, ...pairReplacements(gone, fresh, anchors)]
    .filter((pair) => scene.changed.touches(pair.now) && isOtherPicture(scene, pair))
    .map(({ was, now }) => ({ kind: 'changed', before: was, after: now, was: [], now: [] }));
}

/** A dialog that opened or closed: a large panel in only the frame whose other text is dimmed. */
export function findDialogs(scene: Scene, { kept, gone, fresh }: Alignment): Finding[] {
  const marks = kept.filter((pair) => pair.was.type === 'mark' && isStill(pair));
  const contrast = ({ ink, paper }: Element) => Math.abs(luma(ink) - luma(paper));
  const areDimmer = (side: 'was' | 'now', than: 'was' | 'now') =>
    marks.filter((pair) => contrast(pair[side]) < 0.9 * contrast(pair[than])).length >
    DIALOG.dimmed * marks.length;
  const dialogIn = (lost: Element[], all: Element[]) => {
    const isLarge = (panel: Element) => area(panel) > DIALOG.size * area(wholeOf(scene.after));
    const [panel] = lost
      .filter((e) => e.type === 'panel' && isLarge(e) && holdsAny(e, lost))
      .filter((e) => !marks.some(({ was }) => contains(e, was)))
      .sort((a, b) => area(b) - area(a));
    return panel ? all.filter((element) => contains(panel, element)) : [];
  };
  const opened = areDimmer('now', 'was') ? dialogIn(fresh, scene.now) : [];
  if (opened.length > 0) return [findingOf('added', [], opened)];
  const closed = areDimmer('was', 'now') ? dialogIn(gone, scene.was) : [];
  return closed.length > 0 ? [findingOf('removed', closed, [])] : [];
}

function isOtherPicture(scene: Scene, { was, now, dx, dy }: Pair): boolean {
  if (Math.min(was.w, was.h) < 1.5 * scene.line) return false;
  if (area(was) > 0.8 * area(wholeOf(scene.after)) || Math.abs(was.h - now.h) > 2) return false;
  const { before, after } = scene;
  const points = samplePoints(was, before.width);
  const a = points.map((at) => before.words[at]!);
  const b = points.map((at) => after.words[at + dy * after.width + dx] ?? 0);
  const differing = a.filter((colour, index) => distance(colour, b[index]!) > 4 * scene.tolerance);
  if (differing.length < points.length / 2) return false;
  return commonest(a).share < FLAT || commonest(b).share < FLAT;
}

function samplePoints(box: Box, width: number): number[] {
  const points: number[] = [];
  const [stepX, stepY] = [Math.ceil(box.w / 12), Math.ceil(box.h / 12)];
  for (let y = box.y + (stepY >> 1); y < bottom(box); y += stepY) {
    for (let x = box.x + (stepX >> 1); x < right(box); x += stepX) points.push(y * width + x);
  }
  return points;
}
