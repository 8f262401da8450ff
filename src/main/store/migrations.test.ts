import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { Entry } from '../../shared/history.ts';
import { imagesOf } from './entry-images.ts';
import { FORMAT } from './migrations.ts';
import { contentsOf } from './testing/contents.ts';
import { tempFolder, testStore } from '../../../e2e/support/store.ts';

const formats = Array.from({ length: FORMAT }, (_, index) => index + 1);

test.each(formats.slice(0, 1))('a data folder of format %i opens whole', async (format) => {
  const dataDir = tempFolder();
  cpSync(path.join(import.meta.dirname, 'testing', 'formats', `${format}`), dataDir, {
    recursive: true,
  });
  const { store } = testStore(dataDir);
  expect(store.setAside).toBeUndefined();
  const contents = JSON.parse(readFileSync(path.join(dataDir, 'contents.json'), 'utf8'));
  expect(contentsOf(store, dataDir)).toMatchObject(contents);
  for (const entry of store.entries.list().entries) {
    for (const image of imagesOf(Entry.parse(entry))) await sharp(image).raw().toBuffer();
  }
});
