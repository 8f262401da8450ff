import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { type ImageReading, renderingSizeOf } from '../../imaging/media.ts';
import type { Evidence, Gathering } from '../evidence.ts';
import { Refusal } from '../refusal.ts';
import { hasActiveParts, isSpriteSheet, namespaceWarnings, needsBrowser } from './svg.ts';

type Reading = Extract<ImageReading, { outcome: 'read' }>;

/** Notes what an SVG's source says. Gives a browser's drawing where the worker's falls short. */
export async function reviewSvg(evidence: Evidence, reading: Reading, gathering: Gathering) {
  const { path } = evidence.version;
  const bytes = await readFile(path);
  const source = bytes.toString('latin1');
  const hasArea = reading.frames.length > 0;
  evidence.spriteSheet = isSpriteSheet(source, hasArea);
  if (evidence.spriteSheet) return reading;
  if (!hasArea) {
    const what = 'has no width or height, so it shows nothing';
    throw new Refusal(path, what, { code: 'no_area', text: `the SVG ${what}` });
  }
  evidence.faults.push(...namespaceWarnings(source));

  const best = needsBrowser(source)
    ? await readInBrowser(path, bytes, reading, gathering).catch(() => undefined)
    : reading;
  gathering.signal.throwIfAborted();
  if (!best) evidence.remarks.push('drawn without its HTML labels and newest CSS');
  if (hasActiveParts(source))
    evidence.remarks.push('drawn without its scripts, animation and linked files');
  if (evidence.remarks.length > 0) {
    evidence.playerShowsMore = true;
    evidence.unsampledDigest = hash('sha1', source);
  }
  return best ?? reading;
}

async function readInBrowser(
  path: string,
  svg: Buffer,
  { size }: Reading,
  { imaging, web, signal }: Gathering,
): Promise<Reading | undefined> {
  const rendering = await web.drawSvg({ svg, size, to: renderingSizeOf(size) }, signal);
  const reading = await imaging.call('readImage', { path, isSvg: true, rendering });
  return reading.outcome === 'read' ? { ...reading, size } : undefined;
}
