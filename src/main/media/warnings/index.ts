// Pure: from evidence to warnings. A false one teaches an agent to ignore them all.
import type { MediaWarning } from '../../../shared/measurement.ts';
import type { Evidence } from '../evidence.ts';
import { withAnimatedBlobs } from '../picture/holds.ts';
import type { Sample } from '../picture/sample.ts';
import { documentWarnings } from './document.ts';
import { damageWarnings, lengthWarnings, UNDECODABLE } from './file.ts';
import { flashWarnings } from './flashes.ts';
import { layoutWarnings } from './layout.ts';
import { pictureWarnings } from './picture.ts';
import { aspectWarnings, codecWarnings, frameCountWarnings } from './playback.ts';
import { isAudible, soundWarnings } from './sound.ts';
import { stretchWarnings } from './stretches.ts';

export function warningsFor(evidence: Evidence): MediaWarning[] {
  const { state, kind, track, playerShowsMore, version } = evidence;
  if (state === 'unfinished') return [];
  if (state === 'undecodable') return [UNDECODABLE];
  if (evidence.pages) return documentWarnings(evidence.pages);
  const samples = playerShowsMore ? [] : withAnimatedBlobs(evidence.samples?.inOrder ?? []);
  const stretches = kind === 'video' ? timedWarnings(evidence, samples) : [];
  const playback = [...codecWarnings(evidence), ...aspectWarnings(evidence)];
  // Half a file says nothing of the whole, but a stretch that was seen is there.
  if (state === 'gathering') return [...stretches, ...playback];

  const damage = damageWarnings(evidence);
  const narrated = track !== undefined && isAudible(track);
  const picture = pictureWarnings(samples, {
    kind,
    narrated,
    ...evidence.size,
    path: version.path,
  });
  return [
    ...damage,
    ...(picture.length > 0 ? picture : [...stretches, ...layoutWarnings(samples, evidence.size)]),
    ...evidence.faults,
    ...(track ? soundWarnings(track, kind) : []),
    ...(damage.length > 0 ? [] : [...lengthWarnings(evidence), ...frameCountWarnings(evidence)]),
    ...playback,
  ];
}

/** Stretches and flashes, in order. */
function timedWarnings(evidence: Evidence, samples: Sample[]): MediaWarning[] {
  const { times, frameColours, picture_s: end_s = 0 } = evidence;
  const flashes = times ? flashWarnings({ times, frameColours, end_s }, samples) : [];
  const meets = ({ span: a }: MediaWarning, { span: b }: MediaWarning) =>
    a!.start_s < b!.end_s && b!.start_s < a!.end_s;
  // A flash is timed to the frame, and a sample that falls on one makes it seem half a second long.
  const stretches = stretchWarnings(samples, evidence.samples?.slots ?? 0).filter(
    (stretch) =>
      stretch.code === 'frozen_stretch' || !flashes.some((flash) => meets(flash, stretch)),
  );
  return [...stretches, ...flashes].sort((a, b) => a.span!.start_s - b.span!.start_s);
}
