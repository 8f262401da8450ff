// Pure: from evidence to warnings. docs/media.md gives each rule with its reason.
import type { MediaWarning } from '../../../shared/measurement.ts';
import type { Evidence } from '../evidence.ts';
import { withAnimatedBlobs } from '../picture/holds.ts';
import { damageWarnings, lengthWarnings, playbackWarnings, UNDECODABLE } from './file.ts';
import { pictureWarnings } from './picture.ts';
import { isAudible, soundWarnings } from './sound.ts';
import { stretchWarnings } from './stretches.ts';

export function warningsFor(evidence: Evidence): MediaWarning[] {
  const { state, kind, track, samples, unlikePlayer, version } = evidence;
  if (state === 'unfinished') return [];
  if (state === 'undecodable') return [UNDECODABLE];
  const moments = unlikePlayer ? [] : withAnimatedBlobs(samples?.moments ?? []);
  const stretches = kind === 'video' ? stretchWarnings(moments, samples?.slots ?? 0) : [];
  // Half a file says nothing of the whole, but a stretch that was seen is there.
  if (state === 'gathering') return [...stretches, ...playbackWarnings(evidence)];

  const damage = damageWarnings(evidence);
  const narrated = track !== undefined && isAudible(track);
  const picture = pictureWarnings(moments, {
    kind,
    narrated,
    ...evidence.size,
    path: version.path,
  });
  return [
    ...damage,
    ...(picture.length > 0 ? picture : stretches),
    ...(track ? soundWarnings(track, kind) : []),
    ...(damage.length > 0 ? [] : lengthWarnings(evidence)),
    ...playbackWarnings(evidence),
  ];
}
