// What OCR read on each drawn screen. The tests of the error rules replay it, with no browser or OCR.
import { writeFile } from 'node:fs/promises';
import { format } from 'prettier';
import { kindsOn } from '../../src/main/judge/health/errors/table.ts';
import { isLineIn, measureScreen } from '../../src/main/judge/health/measured.ts';
import type { Screen } from '../../src/main/judge/types.ts';
import type { Platform } from '../../src/shared/verdicts.ts';
import type { Example } from './example.ts';

const FILE = new URL('../../src/main/judge/health/errors/testing/readings.json', import.meta.url);

export async function readingOf({ name, says }: Example, drawn: Screen, platform: Platform) {
  const screen = measureScreen(drawn, platform);
  const cues = kindsOn(screen).map((kind) => ({ kind, cue: kind.cue?.(screen) ?? false }));
  const [place] = cues.flatMap(({ cue }) => (Array.isArray(cue) ? cue : []));
  const lines = (await screen.read(place)).filter(
    (line) => !screen.bars.some((bar) => isLineIn(line, bar)),
  );
  return {
    name,
    says: says?.source,
    height: screen.pixels.height,
    cued: cues.filter(({ cue }) => [cue].flat().some(Boolean)).map(({ kind }) => kind.says),
    lines: lines.map(({ box: { x, y, w, h }, confidence, text }) =>
      [x, y, w, h, confidence.toFixed(2), text].join(' '),
    ),
  };
}

export const saveReadings = async (readings: object[]): Promise<void> =>
  writeFile(FILE, await format(JSON.stringify(readings), { parser: 'json', printWidth: 100 }));
