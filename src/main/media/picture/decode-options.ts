import { fitInside } from '../../imaging/media.ts';
import type { Evidence } from '../evidence.ts';
import { ffmpegHas } from '../ffmpeg/build.ts';
import type { VideoStream } from '../ffmpeg/probe.ts';

/** What it takes to see a stream as a player would, as far as this ffmpeg can. */
export interface DecodeOptions {
  /** The arguments that choose a decoder, if not the default one. */
  decoder: string[];
  /** Filters, each after a comma. */
  filters: string;
  alpha: boolean;
}

/** Large enough to show a title or a thin line. */
export const DETAIL_SIDE = 384;
const ALPHA_FORMAT = /^(?:yuva|gbrap|ya\d|rgba|bgra|argb|abgr|pal8)/;
/** Makes ffmpeg forget colour tags that it would refuse to convert. */
export const DROP_COLOUR_TAGS =
  'setparams=colorspace=unknown:color_trc=unknown:color_primaries=unknown';

/** Adds to the evidence's remarks where the picture will differ from a player's. */
export async function decodeOptionsFor(
  video: VideoStream,
  evidence: Evidence,
): Promise<DecodeOptions> {
  const options = {
    decoder: [],
    filters: video.oddColours ? `,${DROP_COLOUR_TAGS}` : '',
    alpha: ALPHA_FORMAT.test(video.pixelFormat),
  };
  if (video.sideAlpha && /^vp[89]$/.test(video.codec)) {
    const libvpx = video.codec === 'vp9' ? 'libvpx-vp9' : 'libvpx';
    if (await ffmpegHas('-decoders', libvpx)) {
      return { ...options, decoder: ['-c:v', libvpx], alpha: true };
    }
    evidence.remarks.push('has transparency that this ffmpeg cannot read');
    evidence.playerShowsMore = true;
  }
  if (!video.hdrTransfer) return options;
  if (!(await ffmpegHas('-filters', 'zscale'))) {
    evidence.remarks.push('HDR that this ffmpeg cannot tone-map, so it looks washed out here');
    return options;
  }
  evidence.remarks.push('HDR, tone-mapped');
  // zscale takes only even sizes.
  const { width, height } = fitInside(video.shape, DETAIL_SIDE);
  const steps = [
    `scale=${width * 2}:${height * 2}`,
    `zscale=tin=${video.hdrTransfer}:min=bt2020nc:pin=bt2020:t=linear:npl=100`,
    'format=gbrpf32le,zscale=p=bt709,tonemap=hable:desat=0',
    'zscale=t=bt709:m=bt709:r=tv,format=yuv420p',
  ];
  return { ...options, filters: `${options.filters},${steps.join(',')}` };
}
