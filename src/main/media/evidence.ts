import path from 'node:path';
import type { Size } from '../../shared/check.ts';
import type { Measurement } from '../../shared/measurement.ts';
import type { Probe } from './ffmpeg/probe.ts';
import type { Plan } from './picture/plan.ts';
import type { Samples } from './picture/samples.ts';
import type { Signature } from './signature.ts';
import type { Track } from './sound/track.ts';
import type { Version } from './version.ts';

/** What is known of one version of a file. It fills as decoding goes, and can be read at any time. */
export interface Evidence {
  version: Version;
  kind: Measurement['kind'];
  state: 'gathering' | 'complete' | 'undecodable' | 'unfinished';
  signature?: Signature;
  probe?: Probe;
  size?: Size;
  /** Where the picture ends. */
  picture_s?: number;
  plan?: Plan;
  samples?: Samples;
  track?: Track;
  /** The container broke off or lost its way. */
  brokenContainer?: boolean;
  /** The moments at which a decoder met damaged data. */
  damagedAt: number[];
  /** A player or browser may show things that could not be seen here. */
  unlikePlayer?: boolean;
  /** An SVG that only holds definitions, and has no picture to measure. */
  spriteSheet?: boolean;
  remarks: string[];
}

export const noEvidence = (version: Version): Evidence => ({
  version,
  kind: kindByName(version.path),
  state: 'gathering',
  damagedAt: [],
  remarks: [],
});

/** The length that decodes, which a header can overstate or leave out. */
export const lengthOf = ({ picture_s = 0, track }: Evidence): number =>
  Math.max(picture_s, track?.end_s ?? 0);

/** Stands until the content says otherwise. */
function kindByName(file: string): Measurement['kind'] {
  const extension = path.extname(file).toLowerCase();
  if (/^\.(?:mp4|webm|mov|mkv|gif)$/.test(extension)) return 'video';
  return /^\.(?:wav|mp3|ogg|opus|m4a|aac|flac)$/.test(extension) ? 'sound' : 'still';
}
