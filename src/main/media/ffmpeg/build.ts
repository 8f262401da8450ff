// What the installed ffmpeg says of itself.
import { findProgram } from '../../system/programs.ts';
import { runForText } from '../../system/run.ts';

/** Whether this build of ffmpeg has an optional part. */
export async function ffmpegHas(list: '-filters' | '-decoders', name: string): Promise<boolean> {
  const path = await findProgram('ffmpeg');
  return path !== undefined && (await ask(path, list)).includes(` ${name} `);
}

/** What ffmpeg or ffprobe prints for one option. Empty if it does not run. */
export const ask = (path: string, option: string) =>
  runForText(path, ['-hide_banner', option], { timeout: 10_000, maxBuffer: 1_000_000 }).catch(
    () => '',
  );
