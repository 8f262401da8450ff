// Bars over the secrets in a frame of a phone, or of a page that could not cover its own.
import { hash } from 'node:crypto';
import type { Region, Size } from '../../../../shared/check.ts';
import type { Box, TextLine } from '../../../../shared/signals.ts';
import {
  area,
  bottom,
  contains,
  grow,
  right,
  sharedArea,
  toBox,
  toRegion,
} from '../../../judge/boxes.ts';
import { asPacked, commonest, distance } from '../../../judge/colour.ts';
import type { Pixels, Screen } from '../../../judge/types.ts';
import type { Cover } from '../../snapshot.ts';
import { readScreen } from '../ocr/read-screen.ts';
import { withoutReadSecrets } from '../ocr/read-secrets.ts';

/** A bar's share of its box's height, and the pixels that it leaves free at each end. */
const BAR_SHARE = 0.25;
const INSET = 4;

/** A tree and OCR's lines have this mark wherever a secret was taken out of them. */
const isMarked = (text?: string) => text?.includes('[secret');

type Shown = Pick<Screen, 'pixels' | 'tree'>;

export async function findCovers(screen: Shown, moving: Region[] = []): Promise<Cover[]> {
  const { pixels } = screen;
  const regions = (await boxesOfSecrets(screen)).map((box) => toRegion(box, pixels));
  return regions.map((region) => ({
    region,
    moving,
    digest: digestOf(pixels, { region, moving }),
  }));
}

/** A bar has the colours of its text and its ground, so that a change of either is told rightly. */
export function withCovers(pixels: Pixels, covers: Cover[]): Pixels {
  const covered = { ...pixels, data: new Uint8Array(pixels.data) };
  const { colours } = asPacked(covered);
  for (const { region } of covers) {
    const rows = rowsOf(pixels, region).map(([from, to]) => colours.subarray(from / 4, to / 4));
    const all = rows.flatMap((row) => [...row]);
    const ground = commonest(all).value;
    const ink = all.reduce((a, b) => (distance(b, ground) > distance(a, ground) ? b : a), ground);
    for (const [y, row] of rows.entries()) {
      row.fill(ground);
      if (Math.abs(y / rows.length - 0.5) < BAR_SHARE / 2) row.fill(ink, INSET, -INSET);
    }
  }
  return covered;
}

/** What OCR reads under a cover is hidden, also a piece that would not look like a secret alone. */
export const hideCovered = (lines: TextLine[], covers: Cover[], size: Size): TextLine[] =>
  withoutReadSecrets(lines).map((line) => {
    const isUnder = ({ region }: Cover) =>
      sharedArea(toBox(region, size), line.box) > area(line.box) / 2;
    return covers.some(isUnder) && !isMarked(line.text) ? { ...line, text: '[secret]' } : line;
  });

/** A stored frame, with what is under each bar put back if a later frame still shows just that. */
export function uncovered(pixels: Pixels, covers: Cover[], later: Pixels): Pixels {
  if (later.width !== pixels.width || later.height !== pixels.height) return pixels;
  const same = covers.filter((cover) => digestOf(later, cover) === cover.digest);
  if (same.length === 0) return pixels;
  const data = Buffer.from(pixels.data);
  for (const [from, to] of same.flatMap(({ region }) => rowsOf(pixels, region)))
    data.set(later.data.subarray(from, to), from);
  return { ...pixels, data };
}

async function boxesOfSecrets({ tree, pixels }: Shown): Promise<Box[]> {
  const exact = (tree?.nodes ?? []).flatMap(({ text, value, box }) =>
    isMarked(text) || isMarked(value) ? box : [],
  );
  // A tree may have nothing of a web view or a canvas.
  const read = withoutReadSecrets(await readScreen(pixels))
    .filter(({ text, box }) => isMarked(text) && !exact.some((each) => contains(each, box)))
    .map(({ box }) => grow(box, box.h / 2, box.h / 4));
  return [...exact, ...read];
}

/** Enough digits to tell a change by, and too few to find a key by. */
function digestOf(pixels: Pixels, { region, moving }: Omit<Cover, 'digest'>): string {
  const skipped = moving.flatMap((each) => rowsOf(pixels, each));
  const rows = rowsOf(pixels, region).map(([from, to]) => {
    const row = Uint8Array.from(pixels.data.subarray(from, to));
    for (const [start, end] of skipped)
      row.fill(0, Math.max(0, start - from), Math.max(0, end - from));
    return row;
  });
  return hash('sha256', Buffer.concat(rows)).slice(0, 6);
}

/** The range of bytes that a region takes in each of its rows. */
function rowsOf(pixels: Pixels, region: Region): Array<[number, number]> {
  const box = toBox(region, pixels);
  const at = (x: number, y: number) => (y * pixels.width + x) * 4;
  const rows: Array<[number, number]> = [];
  for (let y = box.y; y < bottom(box); y++) rows.push([at(box.x, y), at(right(box), y)]);
  return rows;
}
