// Pure: a fingerprint of what a file shows and plays. Dates and random ids in it do not count.
import { createHash } from 'node:crypto';
import type { Evidence } from './evidence.ts';

export function digestOf(evidence: Evidence): string {
  const { kind, size, samples, track, pages, unsampledDigest } = evidence;
  const hash = createHash('sha1').update(JSON.stringify([size, pages?.digest, unsampledDigest]));
  if (kind === 'still') hash.update(samples?.pictures.get(0)?.rgba ?? '');
  else for (const { grey } of samples?.inOrder ?? []) hash.update(grey);
  for (const { powers } of track?.lanes ?? []) hash.update(Float64Array.from(powers));
  return hash.digest('hex').slice(0, 16);
}
