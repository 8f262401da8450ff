import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../../testing/folder.ts';
import { listProfiles } from './profiles.ts';

test('a home without profiles is the default one', () => {
  const home = path.join(tempFolder(), 'not made yet');
  expect(listProfiles(home)).toEqual([{ name: 'default', home }]);
});

test('every profile is found from any one of them', () => {
  const root = tempFolder();
  const [play, work] = ['play', 'work', '.trash'].map((name) => {
    mkdirSync(path.join(root, 'profiles', name), { recursive: true });
    return path.join(root, 'profiles', name);
  });
  writeFileSync(path.join(root, 'profiles', 'notes.txt'), '');
  const all = [
    { name: 'default', home: root },
    { name: 'play', home: play },
    { name: 'work', home: work },
  ];
  expect(listProfiles(root)).toEqual(all);
  expect(listProfiles(work)).toEqual(all);
});
