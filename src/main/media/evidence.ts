import path from 'node:path';
import type { Size } from '../../shared/check.ts';
import type { Measurement, MediaWarning } from '../../shared/measurement.ts';
import type { Web } from '../capture/web/index.ts';
import type { Imaging } from '../imaging/client.ts';
import type { Bitmap, Pages, TimedPicture } from '../imaging/media.ts';
import type { Probe } from './ffmpeg/probe.ts';
import type { Signature } from './file/signature.ts';
import type { Version } from './file/version.ts';
import type { FrameColour } from './picture/frame-colours.ts';
import type { Plan } from './picture/plan.ts';
import type { Samples } from './picture/samples.ts';
import type { Track } from './sound/track.ts';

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
  /** When each frame of a video begins, in order. */
  times?: number[];
  /** The mean colour of every frame that was decoded. */
  frameColours: FrameColour[];
  /** Frames that the sheet must show: the first, the last and those at fault. */
  grabbed: TimedPicture[];
  /** A small SVG, drawn large enough to look at. */
  enlarged?: Bitmap;
  pages?: Pages;
  track?: Track;
  /** What was found wrong while a file's bytes or a still's full detail were at hand. */
  faults: MediaWarning[];
  /** A hash of what the samples do not show, such as the frames between them. */
  unsampledDigest?: string;
  /** The container broke off or lost its way. */
  brokenContainer?: boolean;
  /** The times, in seconds, at which a decoder met damaged data. */
  damagedAt: number[];
  /** A player or browser may show things that could not be seen here. */
  playerShowsMore?: boolean;
  /** An SVG that only holds definitions, and has no picture to measure. */
  spriteSheet?: boolean;
  /** What the note says of how the picture was drawn, such as that HDR was tone-mapped. */
  remarks: string[];
}

/** What the gathering of evidence needs. */
export interface Gathering {
  imaging: Imaging;
  web: Pick<Web, 'drawSvg'>;
  signal: AbortSignal;
  /** From 0 to 1. */
  onProgress: (progress: number) => void;
}

export const noEvidence = (version: Version): Evidence => ({
  version,
  kind: kindByName(version.path),
  state: 'gathering',
  frameColours: [],
  grabbed: [],
  faults: [],
  damagedAt: [],
  remarks: [],
});

/** The length that decodes, which a header can overstate or leave out. */
export const lengthOf = ({ picture_s = 0, track }: Evidence): number =>
  Math.max(picture_s, track?.end_s ?? 0);

/** A guess from the file's name, until its content has been read. */
function kindByName(file: string): Measurement['kind'] {
  const extension = path.extname(file).toLowerCase();
  if (extension === '.pdf') return 'document';
  if (/^\.(?:mp4|webm|mov|mkv|gif)$/.test(extension)) return 'video';
  return /^\.(?:wav|mp3|ogg|opus|m4a|aac|flac)$/.test(extension) ? 'sound' : 'still';
}
