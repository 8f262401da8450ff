import { randomBytes } from 'node:crypto';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { checkEntry, noticeEntry } from '../../src/testing/entries.ts';
import { tempFolder } from '../../src/testing/folder.ts';
import { filesUnder, keepImage, testStore } from '../../src/testing/store.ts';

const FULL = /^Glance cannot write to .*: the disk is full/;

test('on a file system that is really full, writes fail whole and a prune recovers', async ({
  skip,
}) => {
  const disk = tempFolder();
  const mount = await execa('mount', ['-t', 'tmpfs', '-o', 'size=12m', 'tmpfs', disk], {
    reject: false,
  });
  skip(mount.failed, 'mounting a tmpfs needs root on Linux');
  onTestFinished(async () => void (await execa('umount', [disk])));

  const { store, dataDir } = testStore(path.join(disk, 'data'));
  store.settings.set({ retention_mb: 1 });
  for (let n = 0; n < 10; n++) {
    store.entries.add(checkEntry({ thumbnail: await keepImage(store, randomBytes(400_000)) }));
  }
  expect(() => {
    for (;;) appendFileSync(path.join(disk, 'filler'), Buffer.alloc(4096));
  }).toThrow(/ENOSPC/);

  const source = path.join(tempFolder(), 'shot.png');
  writeFileSync(source, randomBytes(400_000));
  await expect(store.files.keep(source)).rejects.toThrow(FULL);
  expect(() => store.entries.add(noticeEntry())).toThrow(FULL);
  expect(store.entries.list().entries).toHaveLength(10);

  expect(store.prune({ dryRun: false }).entries).toBe(8);
  store.entries.add(checkEntry({ thumbnail: await store.files.keep(source) }));
  const images = store.entries.list().entries.map(({ thumbnail }) => thumbnail!);
  expect(filesUnder(path.join(dataDir, 'images'))).toEqual(images.sort());
  expect(images.map((image) => readFileSync(image).length)).toEqual([400_000, 400_000, 400_000]);
});
