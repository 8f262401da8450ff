// Where programs are when PATH does not say.
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MAC_BROWSERS } from './browsers.ts';
import { runForText } from './run.ts';

/** A slow shell profile may delay the first look-ups by this much, and no later one. */
const SHELL_PATIENCE_MS = 1000;
const SHELL_LIMIT_MS = 15_000;
const FENCE = '__GLANCE_PATH__';

let shellPath = '';
let shellAsked: Promise<unknown> | undefined;

/** The PATH of the user's login shell, which is asked once. Empty until it has answered. */
export async function loginShellPath(): Promise<string> {
  shellAsked ??= Promise.race([askShell(), sleep(SHELL_PATIENCE_MS, undefined, { ref: false })]);
  await shellAsked;
  return shellPath;
}

/** The folders that installers use on this system. */
export function installFolders(): string[] {
  const { env, platform } = process;
  const home = os.homedir();
  const under = (roots: Array<string | undefined>, ...folders: string[]) =>
    roots.flatMap((root) => (root ? folders.map((folder) => path.join(root, folder)) : []));
  const androidSdk = under([env.ANDROID_HOME, env.ANDROID_SDK_ROOT], 'platform-tools');

  if (platform === 'win32') {
    return [
      ...androidSdk,
      ...under([env.LOCALAPPDATA], 'Android/Sdk/platform-tools', 'Microsoft/WinGet/Links'),
      ...under([home], 'scoop/shims', '.local/bin'),
      ...under([env.ProgramData], 'chocolatey/bin'),
      ...under(
        [env.ProgramFiles, env['ProgramFiles(x86)'], env.LOCALAPPDATA],
        'Google/Chrome/Application',
        'Chromium/Application',
        'Microsoft/Edge/Application',
        'Git/cmd',
      ),
    ];
  }
  const unix = [...androidSdk, ...under([home], '.local/bin'), '/usr/local/bin', '/usr/bin'];
  if (platform === 'darwin') {
    const bundles = MAC_BROWSERS.map((name) => `Applications/${name}.app/Contents/MacOS`);
    const sdk = under([home], 'Library/Android/sdk/platform-tools');
    return [
      '/opt/homebrew/bin',
      ...unix,
      // Homebrew links this formula into no bin folder.
      ...under(['/opt/homebrew', '/usr/local'], 'opt/ffmpeg-full/bin'),
      '/opt/local/bin',
      ...sdk,
      ...under(['/', home], ...bundles),
    ];
  }
  const sdk = under([home], 'Android/Sdk/platform-tools');
  return [...unix, ...sdk, '/home/linuxbrew/.linuxbrew/bin', '/snap/bin'];
}

async function askShell(): Promise<void> {
  if (process.platform === 'win32') return;
  try {
    const shell = process.env.SHELL ?? os.userInfo().shell ?? '/bin/sh';
    // Profiles print greetings, and fish does not join $PATH with colons.
    const script = `echo ${FENCE}; /usr/bin/printenv PATH; echo ${FENCE}`;
    const output = await runForText(shell, ['-ilc', script], { timeout: SHELL_LIMIT_MS });
    shellPath = output.split(FENCE)[1]?.trim() ?? '';
  } catch {
    // The install folders remain, and doctor names whatever is still missing.
  }
}
