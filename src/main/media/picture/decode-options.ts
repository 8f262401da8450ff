import { fitInside } from '../../imaging/media.ts';
import type { Evidence } from '../evidence.ts';
import { ffmpegHas } from '../ffmpeg/diagnose.ts';
import type { VideoStream } from '../ffmpeg/probe.ts';

/** What it takes to see a stream as a player would, as far as this ffmpeg can. */
export interface Recipe {
  decoder: string[];
  /** Filters, each after a comma. */
  prepare: string;
  alpha: boolean;
}

/** Large enough to show a title or a thin line. */
export const DETAIL_SIDE = 384;
const ALPHA_FORMAT = /^(?:yuva|gbrap|ya\d|rgba|bgra|argb|abgr|pal8)/;
export const UNTAG = 'setparams=colorspace=unknown:color_trc=unknown:color_primaries=unknown';

export async function recipeFor(video: VideoStream, evidence: Evidence): Promise<Recipe> {
  const recipe = {
    decoder: [],
    prepare: video.oddColours ? `,${UNTAG}` : '',
    alpha: ALPHA_FORMAT.test(video.pixelFormat),
  };
  if (video.sideAlpha && /^vp[89]$/.test(video.codec)) {
    const libvpx = video.codec === 'vp9' ? 'libvpx-vp9' : 'libvpx';
    if (await ffmpegHas('-decoders', libvpx)) {
      return { ...recipe, decoder: ['-c:v', libvpx], alpha: true };
    }
    evidence.remarks.push('has transparency that this ffmpeg cannot read');
    evidence.unlikePlayer = true;
  }
  if (!video.hdrTransfer) return recipe;
  if (!(await ffmpegHas('-filters', 'zscale'))) {
    evidence.remarks.push('HDR that this ffmpeg cannot tone-map, so it looks washed out here');
    return recipe;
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
  return { ...recipe, prepare: `${recipe.prepare},${steps.join(',')}` };
}
