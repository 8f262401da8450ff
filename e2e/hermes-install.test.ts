import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { inVenv } from '../scripts/setup/python.mjs';
import {
  diagnosePlugin,
  installPlugin,
  uninstallPlugin,
} from '../src/main/agents/hermes/install/index.ts';
import { packageRoot, version } from '../src/main/system/layout.ts';
import { writeScript } from '../src/testing/scripts.ts';
import { type HermesHome, makeHermesHome } from './support/hermes/home.ts';

let hermes: HermesHome;
let home: string;

beforeEach(async () => {
  hermes = await makeHermesHome();
  ({ home } = hermes);
  vi.stubEnv('HOME', hermes.root);
  vi.stubEnv('GLANCE_HERMES', inVenv('hermes'));
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await hermes[Symbol.asyncDispose]();
});

const at = (file: string) => path.join(home, file);
const read = (file: string) => readFileSync(at(file), 'utf8');
const withoutHermes = () => vi.stubEnv('GLANCE_HERMES', at('no-such-program'));
const told = async (steps: Promise<string[]>) => (await steps).join('\n');

function write(files: Record<string, string>) {
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(path.dirname(at(file)), { recursive: true });
    writeFileSync(at(file), text);
  }
}

async function doctor() {
  const { stdout, exitCode } = await hermes.cli('glance', 'doctor', '--json');
  const findings: { id: string; status: string; detail: string }[] = JSON.parse(stdout).findings;
  return { exitCode, findings, of: (id: string) => findings.find((finding) => finding.id === id) };
}

test('after installing, Hermes starts the app; uninstalling keeps only the history', async () => {
  expect(await diagnosePlugin(home)).toMatchObject({ status: 'note' });
  expect(await told(installPlugin(home))).toContain('Enabled it in Hermes.');
  expect(await told(installPlugin(home))).toMatch(/up to date\.\nRecorded [^\n]*$/);

  const { of, findings, exitCode } = await doctor();
  expect([of('app')?.status, of('plugin')?.status]).toEqual(['ok', 'ok']);
  expect(exitCode).toBe(findings.some(({ status }) => status === 'fault') ? 2 : 0);

  expect(await told(uninstallPlugin(home))).toContain('Disabled it in Hermes.');
  expect(readdirSync(at('plugins'))).toEqual([]);
  expect(existsSync(at('plugin-data/glance/launch.json'))).toBe(false);
  expect(existsSync(at('plugin-data/glance/history.db'))).toBe(true);
  expect(await uninstallPlugin(home)).toEqual([`The plugin is not installed in ${home}.`]);
});

test('installed from git, the plugin finds the glance command and reports a broken one', async () => {
  const repo = path.join(hermes.root, 'repo');
  cpSync(path.join(packageRoot, 'plugin'), path.join(repo, 'plugin'), { recursive: true });
  const git = execa({ cwd: repo, env: hermes.env, extendEnv: false });
  await git`git init -q`;
  await git`git add plugin`;
  await git`git -c user.name=Test -c user.email=test@localhost commit -qm Plugin`;
  const install = await hermes.cli(
    'plugins',
    'install',
    `${pathToFileURL(repo)}#plugin`,
    '--enable',
  );
  expect(install).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('needs its app') });
  expect(await diagnosePlugin(home)).toMatchObject({ status: 'ok' });

  const bin = path.join(hermes.root, 'bin');
  mkdirSync(bin);
  hermes.env.PATH = `${bin}:/usr/bin:/bin`;
  writeFileSync(path.join(bin, 'glance'), '#!/bin/sh\nexit 3\n', { mode: 0o755 });
  const broken = await doctor();
  expect(broken.exitCode).toBe(2);
  expect(broken.of('app')?.detail).toContain('exited with code 3');

  const cli = path.join(packageRoot, 'src/cli/index.ts');
  writeFileSync(path.join(bin, 'glance'), `#!/bin/sh\nexec "${process.execPath}" "${cli}" "$@"\n`);
  expect((await doctor()).of('app')?.status).toBe('ok');
});

test('it enables the home it was given, whichever profile is active', async () => {
  write({ active_profile: 'work', 'profiles/work/config.yaml': '{}' });
  await installPlugin(home);
  expect(await diagnosePlugin(home)).toMatchObject({ status: 'ok' });
  expect(read('profiles/work/config.yaml')).toBe('{}');
  await installPlugin(at('profiles/work'));
  expect(await diagnosePlugin(at('profiles/work'))).toMatchObject({ status: 'ok' });
});

test('without the hermes command it says what is left to do', async () => {
  withoutHermes();
  expect(await told(installPlugin(at('profiles/work')))).toContain(
    `run "hermes --profile work plugins enable glance" with HERMES_HOME set to ${home}.`,
  );
  expect(await diagnosePlugin(at('profiles/work'))).toMatchObject({
    status: 'fault',
    fix: expect.stringContaining('plugins enable glance'),
  });
});

test('older plugins are set aside and come back as they were', async () => {
  const older = {
    'config.yaml': 'plugins:\n  enabled: [glance, eyes]\n',
    'plugins/glance/plugin.yaml': 'name: glance\nversion: 0.3.0\n',
    'plugins/glance/tools.py': '# older',
    'plugins/hermes-eyes/plugin.yaml': 'name: eyes\n',
    'plugins/other/plugin.yaml': 'name: other\n',
    'plugin-data/glance/data.db': 'older data',
  };
  write(older);
  expect((await diagnosePlugin(home)).detail).toContain('older "glance" and "hermes-eyes"');
  expect((await told(installPlugin(home))).match(/Set the older/g)).toHaveLength(2);
  expect(await told(installPlugin(home))).not.toContain('older');
  expect(readdirSync(at('plugins'))).toEqual(['glance', 'other']);
  expect(await diagnosePlugin(home)).toMatchObject({ status: 'ok' });

  expect((await told(uninstallPlugin(home))).match(/Brought the older/g)).toHaveLength(2);
  await uninstallPlugin(home);
  expect(Object.keys(older).map(read)).toEqual(Object.values(older));
  expect(readdirSync(at('plugins/glance'))).toEqual(['plugin.yaml', 'tools.py']);
  expect(existsSync(at('plugins-set-aside'))).toBe(false);
});

test('an upgrade and an uninstall remove only our own files', async () => {
  withoutHermes();
  await installPlugin(home);
  write({
    'config.yaml': 'plugins:\n  enabled: [glance]\n',
    'plugins/glance/plugin.yaml': read('plugins/glance/plugin.yaml').replace(version, '0.0.1'),
    'plugins/glance/installed-files.json': '["old/dropped.py", "../../config.yaml"]',
    'plugins/glance/old/dropped.py': '',
    'plugins/glance/my-notes.txt': 'mine',
  });
  expect((await diagnosePlugin(home)).detail).toContain(`(0.0.1) and the app (${version})`);
  expect(await told(installPlugin(home))).toContain(`to ${version}.`);
  expect(await diagnosePlugin(home)).toMatchObject({ status: 'ok' });

  expect(await told(uninstallPlugin(home))).toMatch(/still listed[^]*not its own/);
  expect(readdirSync(at('plugins/glance'))).toEqual(['my-notes.txt']);
  expect(read('config.yaml')).toContain('glance');
});

test('an older command leaves a newer plugin as it is', async () => {
  withoutHermes();
  await installPlugin(home);
  write({
    'plugins/glance/plugin.yaml': read('plugins/glance/plugin.yaml').replace(version, '10.0.0'),
    'plugins/glance/tools.py': '# newer',
    'plugin-data/glance/launch.json': '{}',
  });
  await expect(installPlugin(home)).rejects.toThrow(`(10.0.0) is newer than this Glance`);
  expect(read('plugins/glance/tools.py')).toBe('# newer');
  expect(read('plugin-data/glance/launch.json')).toBe('{}');
  expect((await diagnosePlugin(home)).fix).toContain('Upgrade Glance');
});

test('a Hermes that downloads for long is heard as it goes, and is not cut short', async () => {
  const script = `echo 'Resolving packages' >&2
    until [ -e '${at('go')}' ]; do sleep 0.05; done
    echo 'plugins: {enabled: [glance]}' >'${at('config.yaml')}'`;
  vi.stubEnv('GLANCE_HERMES', writeScript(hermes.root, 'hermes-command', script));
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const steps = installPlugin(home, (line) => {
    if (line !== 'Resolving packages') return;
    vi.advanceTimersByTime(3_600_000).useRealTimers();
    write({ go: '' });
  });
  expect(await told(steps)).toContain('Enabled it in Hermes.');

  writeScript(hermes.root, 'hermes-command', 'echo "No space left" >&2; exit 1');
  expect(await told(uninstallPlugin(home))).toContain('failed (No space left)');
});

test("doctor gives Hermes' version beside the tested one", async () => {
  write({ 'config.yaml': 'plugins:\n  enabled: [glance]\n' });
  await installPlugin(home);
  expect((await diagnosePlugin(home)).detail).toMatch(/Hermes (\S+); tested with \1\./);
  withoutHermes();
  expect((await diagnosePlugin(home)).detail).toContain('Hermes of an unknown version');
  write({
    'hermes-agent/venv/lib/python3.12/site-packages/hermes_agent-0.18.2.dist-info/RECORD': '',
  });
  expect(await diagnosePlugin(home)).toMatchObject({
    status: 'fault',
    detail: expect.stringContaining('This is Hermes 0.18.2'),
  });
});

test('a link to a checkout is removed without touching the checkout', async () => {
  withoutHermes();
  cpSync(path.join(packageRoot, 'plugin'), at('checkout'), { recursive: true });
  mkdirSync(at('plugins'));
  symlinkSync(at('checkout'), at('plugins/glance'), 'junction');
  await uninstallPlugin(home);
  expect(readdirSync(at('plugins'))).toEqual([]);
  expect(readdirSync(at('checkout'))).toEqual(readdirSync(path.join(packageRoot, 'plugin')));
});

test('doctor names an eyes plugin that came back, and an app that was moved', async () => {
  write({ 'config.yaml': 'plugins:\n  enabled: [glance]\n' });
  await installPlugin(home);
  write({ 'plugin-data/glance/launch.json': JSON.stringify({ command: [at('old/node')] }) });
  expect((await diagnosePlugin(home)).detail).toContain(`${at('old/node')}, which is gone`);
  write({ 'plugins/eyes/plugin.yaml': 'name: eyes\n' });
  expect(await diagnosePlugin(home)).toMatchObject({
    status: 'fault',
    detail: expect.stringContaining('"eyes"'),
  });
});

test('a home that cannot be written to is named', async () => {
  write({ plugins: 'a file' });
  await expect(installPlugin(home)).rejects.toThrow(`could not install the plugin in ${home}: `);
});
