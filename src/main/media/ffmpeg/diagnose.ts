import type { Finding } from '../../../shared/doctor.ts';
import { plain } from '../../../shared/text.ts';
import { findProgram } from '../../system/programs.ts';
import { ask, ffmpegHas } from './build.ts';

const INSTALL: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'brew install ffmpeg',
  win32: 'winget install Gyan.FFmpeg',
};

/** Whether video and sound can be measured, for doctor. */
export async function diagnoseFfmpeg(): Promise<Finding> {
  const finding = { id: 'ffmpeg', title: 'Video and sound' };
  const command = INSTALL[process.platform] ?? 'sudo apt install ffmpeg';
  const fix = `Run "${command}", or set GLANCE_FFMPEG and GLANCE_FFPROBE to working copies.`;
  const loss = 'so video and sound get no notes. Stills are measured all the same.';

  const versions: string[] = [];
  for (const program of ['ffmpeg', 'ffprobe'] as const) {
    const path = await findProgram(program);
    if (!path)
      return { ...finding, status: 'note', detail: `${program} was not found, ${loss}`, fix };
    const version = / version (\S+)/.exec(await ask(path, '-version'))?.[1];
    if (!version)
      return { ...finding, status: 'fault', detail: `${path} does not run, ${loss}`, fix };
    versions.push(`${program} ${plain(version, 40)} at ${path}.`);
  }
  const gaps = [
    (await ffmpegHas('-filters', 'zscale')) ? '' : 'Without zscale, HDR is not tone-mapped.',
    (await ffmpegHas('-decoders', 'libvpx-vp9')) ? '' : 'Without libvpx, WebM alpha is not read.',
  ];
  return { ...finding, status: 'ok', detail: [versions[0], ...gaps].filter(Boolean).join(' ') };
}
