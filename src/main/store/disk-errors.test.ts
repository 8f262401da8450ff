import { chmodSync, chownSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { tempFolder } from '../../testing/folder.ts';
import { filesUnder, keepImage, testStore } from '../../testing/store.ts';

const NOBODY = 65534;

/** Root may write anywhere, so it has to be someone else for a while. */
async function asOrdinaryUser(folder: string, work: () => unknown) {
  const root = process.geteuid?.() === 0;
  if (root) {
    chownSync(folder, NOBODY, NOBODY);
    process.seteuid!(NOBODY);
  }
  try {
    await work();
  } finally {
    if (root) process.seteuid!(0);
    chmodSync(folder, 0o700);
  }
}

describe.runIf(process.platform !== 'win32')('on a disk that refuses', () => {
  test('a write that finds no room gives a clear error and leaves no half record', async () => {
    const dataDir = tempFolder();
    const program = [process.execPath, path.join(import.meta.dirname, 'testing', 'fill.ts')];
    const limited = ['-c', 'ulimit -f 2000 && exec "$@"', 'sh'];
    const { stdout } = await execa('sh', [...limited, ...program, dataDir, tempFolder()]);
    const { acknowledged, error } = JSON.parse(stdout);
    expect(error).toMatch(`GlanceError: Glance cannot write to ${dataDir}: the disk is full`);

    const { store } = testStore(dataDir);
    store.prune({ dryRun: false });
    const { entries } = store.entries.list({ limit: 500, kinds: ['check'] });
    expect(acknowledged.length).toBeGreaterThan(0);
    expect(entries.map(({ id }) => id)).toEqual(acknowledged);
    expect(store.usage()).toEqual({ entries: entries.length, bytes: 1000 * entries.length });
    const images = filesUnder(path.join(dataDir, 'images'));
    expect(images).toEqual(entries.map(({ thumbnail }) => thumbnail).sort());
    for (const image of images) expect(readFileSync(image)).toHaveLength(1000);
  });

  test('a read-only folder is named, and left as it is', async () => {
    // SQLite loads on first use, from a folder that the other user may not be able to read.
    testStore();
    const dataDir = tempFolder();
    chmodSync(dataDir, 0o500);
    await asOrdinaryUser(dataDir, () => {
      expect(() => testStore(dataDir)).toThrow(`cannot write to ${dataDir}: it is read-only`);
    });
    expect(filesUnder(dataDir)).toEqual([]);
  });

  test('a Hermes home that cannot take a copy is named', async () => {
    const { store } = testStore();
    const home = tempFolder();
    writeFileSync(path.join(home, 'cache'), '');
    const copying = store.files.copyTo(
      await keepImage(store, 'shot'),
      path.join(home, 'cache/images/glance'),
    );
    await expect(copying).rejects.toThrow(/cannot write to .*cache.*a file is in the place/);
  });
});
