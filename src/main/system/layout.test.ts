import { rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeFolder } from '../../testing/folder.ts';
import { lastingPath } from './layout.ts';

test.for([
  ['Homebrew', 'Cellar/node@24/24.9.0_1', 'opt/node@24'],
  ['Snap', 'snap/node/10245', 'snap/node/current'],
])("%s's Node is named by the link that an upgrade moves", ([, versioned, link]) => {
  const { at } = makeFolder({
    [`${versioned}/bin/node`]: '',
    'opt/other': '',
    'newer/bin/node': '',
  });
  const node = at(`${versioned}/bin/node`);
  expect(lastingPath(node)).toBe(node);
  symlinkSync(at(versioned), at(link), 'junction');
  expect(lastingPath(node)).toBe(at(`${link}/bin/node`));
  rmSync(at(link));
  symlinkSync(at('newer'), at(link), 'junction');
  expect(lastingPath(node)).toBe(node);
});
