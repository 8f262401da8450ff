// A page's own clock and dice are held still, but not its server's: a timestamp in the HTML, a
// random pick from a database. Such text shows itself by differing again on a second load.
import type { Region } from '../../shared/check.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { area, union } from '../judge/boxes.ts';
import type { SizedJudgement } from '../judge/types.ts';
import { readSmall } from '../system/files.ts';
import { pause } from '../system/wait.ts';
import { type Camera, takeSnapshot } from './camera.ts';
import type { Observation } from './observe.ts';
import { SERVER_NOISE } from './sentences.ts';

/** The third text may be longer than the two that were seen. */
const WIDER_BY = 0.5;
const MAX_FILES_READ = 20;

/**
 * The changed texts that a second load has to vouch for. `steady` are those that one already has.
 */
export function doubtfulTexts(
  before: Snapshot,
  { after, judgement }: Observation,
  files: string[],
  steady: Set<string>,
): string[] {
  if (judgement.verdict !== 'PASS' || wordsOf(before) === wordsOf(after)) return [];
  const texts = judgement.changes.flatMap(({ text_after }) => text_after || []);
  // Words that stand in an edited file are the edit's, which saves most checks the second load.
  const sources = files.slice(-MAX_FILES_READ).map(readSmall).join('\n').replace(/\s+/g, ' ');
  return texts.filter((text) => !steady.has(text) && !(text.length > 3 && sources.includes(text)));
}

/** The verdict on a page with what its server varies by itself left out, if it varies anything. */
export async function maskServerNoise(
  camera: Camera,
  { after, judgement }: Observation,
  texts: string[],
  judgeWithout: (masks: Region[]) => Promise<SizedJudgement>,
): Promise<SizedJudgement | undefined> {
  const { services, target, signal } = camera;
  const couldBeTime = texts.some((text) => /\d[:.]\d\d[:.]\d\d|\d{6}|\d ?s(ec|\b)/.test(text));
  if (couldBeTime) await pause(after.ended + services.waits.serverTick - Date.now(), signal);
  await target.refresh({}, signal);
  const again = await takeSnapshot(camera);
  if (again.frame.id === after.frame.id) return undefined;

  const options = { platform: 'web' as const, ignore: [], files: [], defects: 'off' as const };
  const noise = await services.imaging.call('judgeFrames', {
    before: after,
    after: again,
    options,
  });
  // Masks are fractions of the before, whose height may be another.
  const stretch = noise.after_size.height / (judgement.before_size ?? noise.after_size).height;
  // A change to several elements spans what lies between them, and what was only pushed is steady.
  const masks = noise.changes
    .filter(({ kind, region_before }) => kind !== 'moved' || region_before)
    .flatMap((change) => change.parts ?? [change])
    .flatMap(({ region, region_before }) => (region_before ? [region, region_before] : [region]))
    .map((region) => widen(region, stretch));
  if (masks.length === 0) return undefined;
  // In a shuffled list, an item may happen to have the same place at both loads.
  const whole = union(masks);
  const covered = masks.reduce((sum, mask) => sum + area(mask), 0);
  const isList = covered > area(whole) / 2 && masks.every((mask) => area(mask) <= covered / 3);
  const steady = await judgeWithout(isList ? [whole] : masks);
  return {
    ...steady,
    warnings: [...steady.warnings, { code: 'server_noise', text: SERVER_NOISE }],
  };
}

/** With no spaces, since another style breaks the same words into other lines. */
const wordsOf = ({ signals }: Snapshot): string | undefined =>
  signals.page?.text.map(({ text }) => text.replace(/\s+/g, '')).join('');

function widen({ x, y, w, h }: Region, stretch: number): Region {
  const left = Math.max(0, x - w * WIDER_BY);
  const right = Math.min(1, x + w * (1 + WIDER_BY));
  return { x: left, y: y * stretch, w: right - left, h: h * stretch };
}
