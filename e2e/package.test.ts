import { chmodSync, cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { parsePacked } from '../scripts/npm-pack.ts';
import { packageRoot } from '../src/main/system/layout.ts';
import { makeFolder } from '../src/testing/folder.ts';
import { tryAsNewcomer } from './support/newcomer.ts';
import { install, NODES, pack } from './support/package.ts';

test(
  "the tarball carries only what runs, and works outside the checkout on the machine's own Node",
  { timeout: 600_000 },
  async () => {
    const folder = makeFolder();
    const { tarball, files } = await pack(folder.root);
    const allowed =
      /^(bin|demo|out|plugin|resources|node_modules\/picomatch)\/|^(package\.json|README\.md|LICENSE)$/;
    expect(files.filter((file) => !allowed.test(file))).toEqual([]);
    expect(files.filter((file) => /\.(ts|tsx|map|pyc)$|stamp|test/.test(file))).toEqual([]);
    await tryAsNewcomer(await install(tarball, folder.at('npm é'), NODES.system), NODES.system);
  },
);

const packed = { filename: 'shop-1.0.0.tgz', files: [{ path: 'package.json', size: 2 }] };

test('each system has a Node of its own, in a version that the registry gave', () => {
  const read = (name: string) => JSON.parse(readFileSync(path.join(packageRoot, name), 'utf8'));
  const { packages } = read('package-lock.json');
  // The lock file has a checksum only for what exists. The package `node` would ask for its own version.
  const systems = Object.entries(read('package.json').optionalDependencies).map(
    ([name, version]) => {
      const locked = packages[`node_modules/${name}`];
      expect(locked).toMatchObject({ version, integrity: expect.any(String) });
      return `${locked.os} ${locked.cpu}`;
    },
  );
  expect(systems).toEqual(['darwin arm64', 'darwin x64', 'linux arm64', 'linux x64', 'win32 x64']);
});

test("the build names no path to npm, which Windows' shell would split at a space", async () => {
  const copy = makeFolder({
    'Ada Lovelace/bin/npm': '#!/bin/sh\nprintf "%s\\n" "$@" >> "$0.args"',
  });
  const at = (name: string) => copy.at(`Ada Lovelace/${name}`);
  chmodSync(at('bin/npm'), 0o755);
  cpSync(path.join(packageRoot, 'scripts'), at('scripts'), { recursive: true });
  await execa(process.execPath, [at('scripts/prepare.mjs')], { env: { PATH: at('bin') } });
  const args = readFileSync(at('bin/npm.args'), 'utf8');
  expect(args).toMatch(/^ci\n[^]*\nbuild\n/);
  expect(args).not.toContain(' ');
});

test.for([
  ['npm 11', [packed]],
  ['npm 12', { shop: packed }],
])('what %s says it packed is read', ([, output]) => {
  expect(parsePacked(JSON.stringify(output))).toEqual({
    filename: 'shop-1.0.0.tgz',
    files: ['package.json'],
  });
});
