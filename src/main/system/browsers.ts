// On a Mac, a headless copy of the user's own browser counts as that app: it is sent the links that
// they click, and the Dock icon opens no window. A browser made for testing is an app of its own.
import { existsSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { namesIn } from './files.ts';

/** Each is the name of an app, and of the program inside it. */
export const MAC_BROWSERS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];

const FOR_TESTING = 'Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing';

/** Playwright's downloads, the lighter first: a folder's name before its revision, and the program. */
const DOWNLOADS = [
  ['chromium_headless_shell', 'chrome-headless-shell', 'chrome-headless-shell.exe'],
  ['chromium', FOR_TESTING, 'chrome', 'chrome.exe'],
] as const;

/** Whether `file` is in a Mac app that the user may browse with. */
export const isEverydayBrowser = (file: string): boolean =>
  file.includes('.app/Contents/MacOS/') && !/for Testing\.app|\/ms-playwright\//.test(file);

export const isHeadlessShell = (file: string): boolean =>
  /headless[-_]shell/.test(path.basename(file));

/** The newest browser that Playwright has downloaded, or else an installed Chrome for Testing. */
export function findTestingBrowser(
  isFit: (file: string) => boolean = () => true,
): string | undefined {
  const cache = playwrightCache();
  const builds = namesIn(cache).sort(
    (a, b) => revisionOf(b) - revisionOf(a) || b.length - a.length,
  );
  const downloaded = builds.flatMap((build) => {
    const [, ...programs] = DOWNLOADS.find(([name]) => build.startsWith(`${name}-`)) ?? [];
    // A download that was cut short lacks this.
    if (!existsSync(path.join(cache, build, 'INSTALLATION_COMPLETE'))) return [];
    return namesIn(path.join(cache, build)).flatMap((system) =>
      programs.map((program) => path.join(cache, build, system, program)),
    );
  });
  const installed = ['/', os.homedir()].map((root) => path.join(root, 'Applications', FOR_TESTING));
  return [...downloaded, ...installed].find((file) => isFit(file) && existsSync(file));
}

function playwrightCache(): string {
  const { PLAYWRIGHT_BROWSERS_PATH: chosen, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (chosen && path.isAbsolute(chosen)) return chosen;
  const caches: Partial<Record<NodeJS.Platform, string>> = {
    darwin: path.join(os.homedir(), 'Library', 'Caches'),
    win32: LOCALAPPDATA,
    linux: XDG_CACHE_HOME,
  };
  return path.join(caches[process.platform] || path.join(os.homedir(), '.cache'), 'ms-playwright');
}

const revisionOf = (build: string): number => Number(/-(\d+)$/.exec(build)?.[1] ?? 0);
