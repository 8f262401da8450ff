import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { checkEntry } from '../../testing/entries.ts';
import { tempFolder } from '../../testing/folder.ts';
import { filesUnder, keepImage, testStore } from '../../testing/store.ts';

test('equal images are stored once, even when they arrive together', async () => {
  const { store, dataDir } = testStore();
  const kept = await Promise.all(['a', 'a', 'a', 'b'].map((content) => keepImage(store, content)));
  expect(filesUnder(path.join(dataDir, 'images'))).toEqual([kept[0], kept[3]].sort());
  expect(store.usage().bytes).toBe(2);
});

test('a kept image is independent of its source, and is mended when kept again', async () => {
  const { store } = testStore();
  const source = path.join(tempFolder(), 'Shot.PNG');
  writeFileSync(source, 'first');
  const kept = await store.files.keep(source);
  writeFileSync(source, 'later');
  expect(readFileSync(kept, 'utf8')).toBe('first');
  writeFileSync(kept, 'spoil');
  expect(readFileSync(await keepImage(store, 'first'), 'utf8')).toBe('first');
});

test('what cannot be kept is named', async () => {
  const { store, dataDir } = testStore();
  await expect(store.files.keep('/no/such.png')).rejects.toThrow(/such\.png: it does not exist/);
  await expect(store.files.keep(dataDir)).rejects.toThrow(/not a regular file/);
});

test('an image on its way into an entry outlives a prune and the entry that shares it', async () => {
  const { store } = testStore();
  const [first, second] = [await keepImage(store, 'same'), await keepImage(store, 'same')];
  store.entries.add(checkEntry({ id: 'first', thumbnail: first }));
  store.entries.remove('first');
  store.prune({ dryRun: false });
  store.entries.add(checkEntry({ thumbnail: second }));
  expect(existsSync(second)).toBe(true);
});

test('each Hermes profile gets its copy, again if Hermes has cleared its cache', async () => {
  const { store } = testStore();
  const image = await keepImage(store, 'shot');
  for (const home of [tempFolder(), tempFolder()]) {
    rmSync(await store.files.copyTo(image, path.join(home, 'cache/images/glance')));
    const copy = await store.files.copyTo(image, path.join(home, 'cache/images/glance'));
    expect(filesUnder(path.join(home, 'cache', 'images', 'glance'))).toEqual([copy]);
    expect(readFileSync(copy, 'utf8')).toBe('shot');
  }
  expect(store.usage().bytes).toBe(3 * 'shot'.length);
});

test('Glance knows its own files, through a link too', async () => {
  const { store, dataDir } = testStore();
  const home = tempFolder();
  const image = await keepImage(store, 'shot');
  symlinkSync(dataDir, path.join(home, 'link'), 'junction');
  const linked = path.join(home, 'link', path.relative(dataDir, image));
  const ours = [
    image,
    linked,
    store.files.scratch('.png'),
    await store.files.copyTo(image, path.join(home, 'cache/images/glance')),
  ];
  const others = [
    `${dataDir}/shots/a.png`,
    `${dataDir}/images/../a.png`,
    `${home}/cache/images/a.png`,
  ];
  expect([...ours, ...others].filter((file) => store.files.owns(file))).toEqual(ours);
});

test('opening clears the scratch files of the last run, and no others', () => {
  const { store, dataDir } = testStore();
  const foreign = path.join(dataDir, 'scratch', 'notes.txt');
  for (const file of [store.files.scratch('png'), foreign]) writeFileSync(file, 'x');
  store.close();
  testStore(dataDir);
  expect(filesUnder(path.join(dataDir, 'scratch'))).toEqual([foreign]);
});
