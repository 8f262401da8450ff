import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '../../testing/folder.ts';
import { writeScript } from '../../testing/scripts.ts';

afterEach(() => void vi.unstubAllEnvs());

/** A newly started app with an empty home and a PATH that holds nothing. */
async function launchFromDock(env: (home: string) => Record<string, string> = () => ({})) {
  const home = tempFolder();
  const all = {
    HOME: home,
    PATH: home,
    SHELL: '/absent/shell',
    GLANCE_HERMES: '',
    GLANCE_ADB: '',
    ...env(home),
  };
  for (const [name, value] of Object.entries(all)) vi.stubEnv(name, value);
  vi.resetModules();
  return { home, ...(await import('./programs.ts')) };
}

test("finds programs in the Android SDK and the user's own folder, but PATH comes first", async () => {
  const { home, findProgram } = await launchFromDock((home) => ({ ANDROID_HOME: `${home}/sdk` }));
  const adb = writeScript(`${home}/sdk/platform-tools`, 'adb', '');
  const hermes = writeScript(`${home}/.local/bin`, 'hermes', '');
  expect([await findProgram('adb'), await findProgram('hermes')]).toEqual([adb, hermes]);
  const onPath = writeScript(home, 'adb', '');
  expect(await findProgram('adb')).toBe(onPath);
});

test('asks the login shell once, whatever its profile prints', async () => {
  const { home, findProgram } = await launchFromDock((home) => ({
    SHELL: writeScript(
      home,
      'shell',
      `echo Welcome; echo >>${home}/asked; PATH=${home}/tools; eval "$2"; echo Bye`,
    ),
  }));
  const hermes = writeScript(`${home}/tools`, 'hermes', '');
  await expect.poll(() => findProgram('hermes')).toBe(hermes);
  expect(await findProgram('hermes')).toBe(hermes);
  expect(fs.readFileSync(`${home}/asked`, 'utf8')).toBe('\n');
});

test('an override names a program outright, or says that it is absent', async () => {
  const { home, findProgram } = await launchFromDock();
  writeScript(home, 'ffmpeg', '');
  vi.stubEnv('GLANCE_FFMPEG', '/absent/ffmpeg');
  expect(await findProgram('ffmpeg')).toBeUndefined();
  const standIn = writeScript(home, 'stand-in', '');
  vi.stubEnv('GLANCE_FFMPEG', standIn);
  expect(await findProgram('ffmpeg')).toBe(standIn);
});

test('a relative entry of PATH is not searched', async () => {
  const { home, findProgram } = await launchFromDock((home) => ({
    PATH: path.relative('.', home),
  }));
  writeScript(home, 'hermes', '');
  expect(await findProgram('hermes')).toBeUndefined();
});

test("Apple's stub of git is passed over for a real one, without being run", async () => {
  const { home, findProgram } = await launchFromDock((home) => ({
    PATH: `${home}/usr:${home}/brew`,
  }));
  writeScript(`${home}/usr`, 'git', `echo >${home}/dialog`);
  writeScript(`${home}/usr`, 'xcode-select', 'exit 2');
  const real = writeScript(`${home}/brew`, 'git', '');
  expect(await findProgram('git')).toBe(real);
  expect(fs.existsSync(`${home}/dialog`)).toBe(false);
});

test("on a Mac, Playwright's newest whole download comes before the user's Chrome", async () => {
  const { platform } = process;
  Object.defineProperty(process, 'platform', { value: 'darwin' });
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: platform }));
  const { home, findProgram } = await launchFromDock(() => ({
    GLANCE_BROWSER: '',
    PLAYWRIGHT_BROWSERS_PATH: '',
  }));
  const { isEverydayBrowser } = await import('./browsers.ts');
  const download = (build: string, program: string, whole = true) => {
    const folder = `${home}/Library/Caches/ms-playwright/${build}`;
    if (whole) writeScript(folder, 'INSTALLATION_COMPLETE', '');
    return writeScript(path.dirname(`${folder}/${program}`), path.basename(program), '');
  };
  const shell = 'chrome-headless-shell-mac-arm64/chrome-headless-shell';
  const app = (name: string) => `${name}.app/Contents/MacOS/${name}`;

  writeScript(`${home}/Applications/Google Chrome.app/Contents/MacOS`, 'Google Chrome', '');
  download('chromium_headless_shell-1300', shell, false);
  expect(await findProgram('browser')).toContain(app('Google Chrome'));
  expect(isEverydayBrowser((await findProgram('browser'))!)).toBe(true);

  download('chromium_headless_shell-999', shell);
  const full = download('chromium-1200', `chrome-mac-arm64/${app('Google Chrome for Testing')}`);
  expect([await findProgram('browser'), isEverydayBrowser(full)]).toEqual([full, false]);
  const light = download('chromium_headless_shell-1200', shell);
  expect(await findProgram('browser')).toBe(light);
});
