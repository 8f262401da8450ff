import { expect, test } from 'vitest';
import { makeFolder } from './support/folder.ts';
import { tryAsNewcomer } from './support/newcomer.ts';
import { install, NODES, pack } from './support/package.ts';

test('the tarball carries only what runs', async () => {
  const { files } = await pack(makeFolder().root);
  const allowed =
    /^(bin|demo|out|plugin|resources|node_modules\/picomatch)\/|^(package\.json|README\.md|LICENSE)$/;
  expect(files.filter((file) => !allowed.test(file))).toEqual([]);
  expect(files.filter((file) => /\.(ts|tsx|map|pyc)$|stamp|test/.test(file))).toEqual([]);
});

test.for(Object.keys(NODES))(
  'the tarball works outside the checkout, under the %s Node',
  { timeout: 600_000 },
  async (name) => {
    const folder = makeFolder();
    const { tarball } = await pack(folder.root);
    await tryAsNewcomer(await install(tarball, folder.at('npm é'), NODES[name]), NODES[name]);
  },
);
