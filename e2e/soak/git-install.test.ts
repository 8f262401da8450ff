// npm clones the last commit and builds it, which takes minutes.
import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { packageRoot } from '../../src/main/system/layout.ts';
import { tryAsNewcomer } from '../support/newcomer.ts';
import { install, NODES } from '../support/package.ts';

test.for(Object.keys(NODES))(
  'a git URL installs under the %s Node',
  { timeout: 900_000 },
  async (name) => {
    const url = `git+${pathToFileURL(packageRoot).href}`;
    await tryAsNewcomer(await install(url, makeFolder().at('npm'), NODES[name]), NODES[name]);
  },
);
