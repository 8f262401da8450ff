import {
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkOut } from '../../../src/main/pull-request/checkout.ts';
import { copyWork } from '../../../src/main/pull-request/copy-work.ts';
import { furnish } from '../../../src/main/pull-request/furnish.ts';
import { changedFiles, findBase } from '../../../src/main/pull-request/git.ts';
import { makeRepository } from '../../support/repository.ts';

async function baseOf({ root }: { root: string }) {
  const { folder, remove } = await checkOut(await findBase(root, 'main'));
  onTestFinished(remove);
  const install = await furnish(root, {
    from: root,
    to: folder,
    signal: new AbortController().signal,
  });
  const at = (name: string) => path.join(folder, name);
  return { install, at, read: (name: string) => readFileSync(at(name), 'utf8') };
}

test("the base gets the packages and local settings, but its own workspace and nobody's build", async () => {
  const repository = makeRepository({
    '.gitignore': 'node_modules\n.env\ndist\n',
    'package-lock.json': '{}',
    'packages/ui/index.js': 'old',
    '.env': 'SHOP=1',
    'dist/index.html': 'built',
    'node_modules/left-pad/index.js': 'pad',
    'node_modules/.vite/deps.json': 'cached',
    'node_modules/.prisma/client.js': 'generated',
  });
  mkdirSync(repository.at('node_modules/@shop'));
  symlinkSync('../../packages/ui', repository.at('node_modules/@shop/ui'));
  repository.write('packages/ui/index.js', 'new');

  const { install, at, read } = await baseOf(repository);
  expect(install).toBeUndefined();
  expect(['.env', 'node_modules/@shop/ui/index.js'].map(read)).toEqual(['SHOP=1', 'old']);
  const pad = 'node_modules/left-pad/index.js';
  expect(statSync(at(pad)).ino).toBe(statSync(repository.at(pad)).ino);
  expect(['dist', 'node_modules/.vite'].map((name) => at(name)).filter(existsSync)).toEqual([]);
  for (const name of ['.env', 'node_modules/.prisma/client.js']) {
    writeFileSync(at(name), 'by the base');
    expect(readFileSync(repository.at(name), 'utf8')).not.toBe('by the base');
  }
});

test('with another lock file the base installs its own packages', async () => {
  const repository = makeRepository({
    '.gitignore': 'node_modules\n',
    'package-lock.json': '{}',
    'node_modules/left-pad/index.js': 'pad',
  });
  repository.write('package-lock.json', '{ "newer": true }');
  const { install, at } = await baseOf(repository);
  expect(install).toEqual({ folder: at(''), command: 'npm ci --ignore-scripts' });
  expect(existsSync(at('node_modules'))).toBe(false);
});

test("a checkout has the base's submodules, runs no hook and spares a hook's index", async () => {
  const theme = makeRepository({ 'theme.css': 'old' });
  const repository = makeRepository({ 'index.html': 'old' });
  repository.git('-c', 'protocol.file.allow=always', 'submodule', 'add', theme.root, 'theme');
  repository.commit();
  repository.write('theme/theme.css', 'new');
  repository.write('index.html', 'staged');
  repository.git('add', 'index.html');
  const hook = `#!/bin/sh\ntouch ${repository.at('hooked')}\n`;
  writeFileSync(repository.at('.git/hooks/post-checkout'), hook, { mode: 0o755 });
  const status = repository.git('status', '--porcelain');

  vi.stubEnv('GIT_INDEX_FILE', repository.at('.git/index'));
  const { read } = await baseOf(repository).finally(vi.unstubAllEnvs);
  expect(read('theme/theme.css')).toBe('old');
  expect(repository.git('status', '--porcelain')).toBe(status);
});

test('the edit is all that differs from the merge base, and none of what the branch has gained', async () => {
  const { root, at, git, write, commit } = makeRepository({ a: '', b: '', c: '' });
  git('branch', 'work');
  write('c', 'on main');
  commit();
  git('switch', '--quiet', 'work');
  write('a', 'committed');
  commit();
  write('b', 'not committed');
  write('ü new', '');
  expect(await changedFiles(await findBase(root, 'main'))).toEqual(
    ['a', 'b', 'ü new'].map((name) => at(name)),
  );
  await expect(findBase(root, '--all')).rejects.toThrow('no revision "--all"');
});

test('a worktree that a killed command left is removed by the next', async () => {
  const repository = makeRepository({ a: '' });
  // No process has so high an id.
  const left = repository.at('.git/glance-base-99999999-abcdef/shop');
  repository.git('worktree', 'add', '--detach', left);
  await (await checkOut(await findBase(repository.root, 'main'))).remove();
  expect(repository.git('worktree', 'list').split('\n')).toHaveLength(1);
  expect(existsSync(left)).toBe(false);
});

test("the work tree's copy has its edits and what was generated for it, but no server's cache", async () => {
  const { root, at, write } = makeRepository({
    '.gitignore': 'generated\n.next\n',
    ...{ 'page.js': 'old', 'gone.js': 'old', 'parts/a.js': 'old', 'shared/a.js': 'shared' },
    ...{ 'generated/api.js': 'made', '.next/lock': '' },
  });
  write('page.js', 'new');
  write('new/page.js', 'new');
  rmSync(at('gone.js'));
  rmSync(at('parts'), { recursive: true });
  symlinkSync(at('shared'), at('parts'), 'junction');
  const base = await findBase(root, 'main');
  const { folder: to, remove } = await checkOut(base);
  onTestFinished(remove);
  const { signal } = new AbortController();
  expect(await copyWork(root, await changedFiles(base), { from: root, to, signal })).toEqual([]);

  const read = (name: string) =>
    existsSync(path.join(to, name)) && readFileSync(path.join(to, name), 'utf8');
  const names = [
    'page.js',
    'new/page.js',
    'gone.js',
    'parts/a.js',
    'generated/api.js',
    '.next/lock',
  ];
  expect(names.map(read)).toEqual(['new', 'new', false, 'shared', 'made', false]);
});
