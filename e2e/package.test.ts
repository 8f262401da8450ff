import { expect, test } from 'vitest';
import { parsePacked } from '../scripts/npm-pack.ts';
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

test.for([
  ['npm 11', [packed]],
  ['npm 12', { shop: packed }],
])('what %s says it packed is read', ([, output]) => {
  expect(parsePacked(JSON.stringify(output))).toEqual({
    filename: 'shop-1.0.0.tgz',
    files: ['package.json'],
  });
});
