import fs from 'node:fs';
import path from 'node:path';
import { onPath, run, succeeds } from './steps.mjs';

const linux = process.platform === 'linux';
const debian = linux && onPath('apt-get');
// Ubuntu lacks some of Debian's packages.
const isDebianItself = () =>
  debian && /^ID=debian$/m.test(fs.readFileSync('/etc/os-release', 'utf8'));
const hasPackage = (name) => !debian || succeeds('dpkg', ['-s', name]);

const BROWSER_COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'microsoft-edge'];
const BROWSER_APPS = [
  ...['Google Chrome', 'Chromium', 'Microsoft Edge'].map((name) => `/Applications/${name}.app`),
  path.join(process.env['ProgramFiles(x86)'] ?? '/', 'Microsoft', 'Edge'),
];
const hasBrowser = () => BROWSER_COMMANDS.some(onPath) || BROWSER_APPS.some(fs.existsSync);

// Keyed by Debian's package name.
const PRODUCT = {
  chromium: { for: 'web screens; Chrome or Edge will do', present: hasBrowser },
  ffmpeg: { for: 'video and sound', present: () => onPath('ffmpeg') },
  'libgtk-3-0': {
    for: 'the window',
    present: () => hasPackage('libgtk-3-0') || hasPackage('libgtk-3-0t64'),
  },
  'fonts-liberation': { for: 'text in pictures', present: () => hasPackage('fonts-liberation') },
};
const TESTS = {
  'chromium-headless-shell': {
    for: 'quicker web tests',
    present: () => !isDebianItself() || onPath('chromium-headless-shell'),
  },
  adb: { for: 'Android tests', present: () => onPath('adb') },
  curl: { for: "tests of agents' hooks", present: () => onPath('curl') },
  'espeak-ng': { for: 'speech in media tests', present: () => onPath('espeak-ng') },
  git: { for: 'work-tree tests', present: () => onPath('git') },
  xvfb: { for: 'window tests', present: () => !linux || onPath('Xvfb') },
  xauth: { for: 'window tests', present: () => !linux || onPath('xauth') },
  'fonts-dejavu-core': { for: 'test pages', present: () => hasPackage('fonts-dejavu-core') },
  'python3-venv': {
    for: 'Hermes in tests',
    present: () => !debian || succeeds('python3', ['-c', 'import ensurepip']),
  },
};

/** Installs what is missing where that needs no password, and otherwise names it. */
export function installSystemPackages({ forTests }) {
  const wanted = Object.entries({ ...PRODUCT, ...(forTests && TESTS) });
  const missing = wanted.filter(([, { present }]) => !present());
  if (missing.length === 0) return;
  const names = missing.map(([name]) => name);

  if (debian && process.getuid() === 0) {
    console.log(`Installing ${names.join(', ')}`);
    const options = {
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
      stdio: ['ignore', 'ignore', 'inherit'],
    };
    run('apt-get', ['update', '-qq'], options);
    run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...names], options);
    return;
  }
  console.warn('Setup may not install these system packages, so please install them yourself:');
  for (const [name, need] of missing) console.warn(`  ${name} (${need.for})`);
  if (debian) console.warn(`  sudo apt-get install ${names.join(' ')}`);
}
