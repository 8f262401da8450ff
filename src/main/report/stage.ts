// Pure: which part of a view a report shows, how large, and where its slider starts.
import type { CheckedView, Defect, Size } from '../../shared/check.ts';
import type { Findings } from '../../shared/findings.ts';
import { clamp } from '../../shared/numbers.ts';
import type { Box } from '../../shared/signals.ts';
import { bottom, sizeHolding, toBox } from '../judge/boxes.ts';

/** A phone's screenshot has two or three pixels to a point, and is shown about as large as it is. */
const PHONE_POINTS = 390;
/** Taller than any phone. */
const MOST_ASPECT = 2.4;
/** As a share of the width: the slider's handle does not lie on the first change. */
const HANDLE = 0.04;

export interface Stage extends Size {
  /** The rows that are shown. */
  from: number;
  to: number;
  /** Its width in CSS pixels, where there is room. */
  points: number;
  /** The percentage that shows the before at first. */
  split: number;
  boxes: Array<{ kind: string; number: number; box: Box }>;
}

export function stageOf(view: CheckedView, { changes, defects }: Findings<Defect>): Stage {
  const { viewport, route, after_size: after } = view;
  const before = view.before_size ?? after;
  // Frames of different sizes share a stage that holds both, so neither is stretched.
  const { width, height } = sizeHolding(before, after);
  const boxes = [
    ...changes.map(({ number, change }) => ({ ...change, number })),
    ...defects.map(({ number, defect }) => ({ ...defect, kind: 'defect', number })),
  ].flatMap(({ kind, number, region }) =>
    region?.w ? { kind, number, box: toBox(region, kind === 'removed' ? before : after) } : [],
  );

  const screenful = Math.min(height, viewport?.height ?? Math.round(MOST_ASPECT * width));
  // Of content that only slid, the start tells all.
  const ends = boxes.map(({ kind, box }) => (kind === 'moved' ? box.y : bottom(box)));
  const first = boxes.length > 0 ? Math.min(...boxes.map(({ box }) => box.y)) : 0;
  const last = Math.max(0, ...ends);
  const margin = Math.round(screenful / 3);
  const from = last <= screenful ? 0 : clamp(first - margin, 0, height - screenful);
  const to = clamp(last <= screenful ? 0 : last + margin, from + screenful, height);

  const news = boxes.filter(({ kind }) => kind !== 'removed' && kind !== 'moved');
  const split = Math.min(0.5, ...news.map(({ box }) => box.x / width - HANDLE));
  const isPhone = route === null && height > width;
  return {
    ...{ width, height, from, to, boxes },
    points: isPhone ? Math.min(width, PHONE_POINTS) : width,
    split: Math.round(100 * Math.max(HANDLE / 2, split)),
  };
}
