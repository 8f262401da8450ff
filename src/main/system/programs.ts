import which from 'which';

export type Program = 'adb' | 'xcrun' | 'ffmpeg' | 'ffprobe' | 'git' | 'hermes' | 'browser';

const BROWSERS = ['google-chrome', 'chromium', 'chromium-browser', 'microsoft-edge'];

/** The path of an installed program. */
export async function findProgram(program: Program): Promise<string | undefined> {
  for (const name of program === 'browser' ? BROWSERS : [program]) {
    const found = await which(name, { nothrow: true });
    if (found) return found;
  }
  return undefined;
}
