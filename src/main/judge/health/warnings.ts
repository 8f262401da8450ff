import { quote } from '../../../shared/text.ts';
import type { Screen } from '../types.ts';
import { isStriped, type Point, stripesOf } from './flutter-stripes.ts';
import { type Toast, toastsOf } from './toast.ts';

const QUOTED_CHARACTERS = 120;
/** OCR below this is not worth quoting. */
const SURE = 0.6;

/** The marks that a framework draws on a running app, if `before` did not have them. */
export async function newWarnings(after: Screen, before?: Screen): Promise<string[]> {
  return [...(await toastWarnings(after, before)), ...overflowWarnings(after, before)];
}

async function toastWarnings(after: Screen, before?: Screen): Promise<string[]> {
  const warnings: string[] = [];
  for (const toast of toastsOf(after.pixels)) {
    const text = await textOf(after, toast);
    const old = before && toastsOf(before.pixels).find(({ level }) => level === toast.level);
    if (old && (await textOf(before, old)) === text) continue;
    const says = text ? `: ${quote(text, QUOTED_CHARACTERS)}` : '';
    warnings.push(`LogBox shows a new ${toast.level} toast${says}.`);
  }
  return warnings;
}

async function textOf(screen: Screen, { label }: Toast): Promise<string> {
  const lines = (await screen.read(label)).filter(({ confidence }) => confidence >= SURE);
  return lines.map(({ text }) => text).join(' ');
}

function overflowWarnings({ pixels, signals, tree }: Screen, before?: Screen): string[] {
  // Any page may have yellow and black in a picture.
  if (signals.page && tree && !tree.nodes.some(({ tag }) => /^(?:flutter|flt)-/.test(tag)))
    return [];
  const stripes = stripesOf(pixels);
  if (stripes.length === 0) return [];
  const wasThere = (point: Point) => before !== undefined && isStriped(before.pixels, point);
  const [first] = stripes.filter((point) => !wasThere(point));
  // Stripes that only slid with their widget are as many as before.
  if (!first || (before && stripes.length <= stripesOf(before.pixels).length * 1.5)) return [];
  const down = Math.round((first.y / pixels.height) * 100);
  return [`Flutter shows a new overflow stripe, ${down}% down the screen: a widget does not fit.`];
}
