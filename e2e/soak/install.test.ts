import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { packageRoot } from '../../src/main/system/layout.ts';
import { makeFolder } from '../../src/testing/folder.ts';
import { tryAsNewcomer } from '../support/newcomer.ts';
import { install, NODES, pack } from '../support/package.ts';

test('the tarball installs under the bundled Node', { timeout: 600_000 }, async () => {
  const folder = makeFolder();
  const { tarball } = await pack(folder.root);
  await tryAsNewcomer(await install(tarball, folder.at('npm'), NODES.bundled), NODES.bundled);
});

// npm clones the last commit and builds it, which takes minutes.
test.for(Object.keys(NODES))(
  'a git URL installs under the %s Node',
  { timeout: 900_000 },
  async (name) => {
    const url = `git+${pathToFileURL(packageRoot).href}`;
    await tryAsNewcomer(await install(url, makeFolder().at('npm'), NODES[name]), NODES[name]);
  },
);
