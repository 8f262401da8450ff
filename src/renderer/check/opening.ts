// How a view is first shown.
import type { CheckedView } from '../../shared/check.ts';
import type { Mode } from '../state/ui.ts';
import { hasMoved } from '../work/findings.ts';
import type { Shot } from '../work/parts.ts';

/** A narrower window, in CSS pixels, is a phone's. */
const PHONE_WIDTH = 600;
/** A picture of no known device is a phone's if it is so many widths tall. */
const PHONE_SHAPE = { least: 1.7, most: 2.4 };
/** A page that is so many windows tall is too small to read whole. */
const SCROLLED = 1.5;

/** A slider needs two pictures that lie over each other, and two phones fit side by side. */
export function openingMode(shot: Shot): Mode {
  const { view, findings } = shot;
  if (view.verdict === 'ERROR_SCREEN') return 'after';
  const moved = hasMoved(view) || findings.some(({ kind }) => kind === 'moved');
  return moved || isPhone(shot) ? 'sideBySide' : 'slider';
}

function isPhone({ entry, view }: Shot): boolean {
  const { width, height } = view.after_size;
  const platform = entry.check.target?.platform;
  if (platform === 'web') return (view.viewport?.width ?? width) < PHONE_WIDTH;
  return !!platform || (height > width * PHONE_SHAPE.least && height < width * PHONE_SHAPE.most);
}

export const isScrolled = ({ viewport, after_size: { width, height } }: CheckedView): boolean =>
  !!viewport && height / width > (SCROLLED * viewport.height) / viewport.width;
