import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { type Client, connect } from '../../src/main/host/client.ts';
import { imagesOf } from '../../src/main/store/entry-images.ts';
import type { Check } from '../../src/shared/check.ts';
import { tempFolder } from '../../src/testing/folder.ts';
import { filesUnder, testStore } from '../../src/testing/store.ts';
import { spawnHeadless } from '../support/app-process.ts';

const FOLDERS = 4;
const KILLS_EACH = 50;
const WRITERS = 3;

interface Ledger {
  checks: Map<string, Check>;
  comments: Map<string, string>;
  deleted: string[];
}

test(
  'kill -9 at 200 seeded moments loses nothing acknowledged',
  { timeout: 3_600_000 },
  async () => {
    const ledgers = await Promise.all(Array.from({ length: FOLDERS }, (_, seed) => soak(seed)));
    const total = (count: (ledger: Ledger) => number) => ledgers.map(count).reduce((a, b) => a + b);
    const checks = total((ledger) => ledger.checks.size);
    const comments = total((ledger) => ledger.comments.size);
    const deleted = total((ledger) => ledger.deleted.length);
    console.log({ kills: FOLDERS * KILLS_EACH, checks, comments, deleted });
    expect(Math.min(checks, comments, deleted)).toBeGreaterThan(0);
  },
);

async function soak(seed: number): Promise<Ledger> {
  const [dataDir, inputs] = [tempFolder(), tempFolder()];
  const ledger: Ledger = { checks: new Map(), comments: new Map(), deleted: [] };
  const moments = fc.sample(fc.noBias(fc.nat(400)), { seed, numRuns: KILLS_EACH });
  for (const [round, delay] of moments.entries()) {
    const { child, listening } = spawnHeadless(dataDir, { NODE_COMPILE_CACHE: inputs });
    const writers: Promise<void>[] = [];
    // One kill in five falls while the app starts, or recovers from the kill before.
    if (round % 5 === 0) await sleep(delay * 3);
    else {
      await listening();
      const client = (await connect(dataDir, { start: false }))!;
      const warm = Promise.withResolvers<void>();
      for (let n = 0; n < WRITERS; n++) {
        writers.push(write(client, ledger, path.join(inputs, `${round}-${n}`), warm.resolve));
      }
      await Promise.race([warm.promise, ...writers]);
      await sleep(delay);
    }
    child.kill('SIGKILL');
    expect((await child).signal).toBe('SIGKILL');
    await Promise.all(writers);
  }
  await audit(dataDir, ledger);
  return ledger;
}

/** Compares new images, then comments on each check or deletes it, until the app dies. */
async function write(client: Client, ledger: Ledger, stem: string, onAcknowledged: () => void) {
  try {
    for (let n = 0; ; n++) {
      const [before, after] = await Promise.all([draw(`${stem}-${n}a`), draw(`${stem}-${n}b`)]);
      const check = await client.call('compare', { before, after });
      const id = check.check_id;
      onAcknowledged();
      if (stem.endsWith('0') && n % 2 === 0) {
        await client.call('history.delete', { id });
        ledger.deleted.push(id);
        continue;
      }
      ledger.checks.set(id, check);
      ledger.comments.set(id, (await client.call('review.send_back', { id, comment: stem })).id);
    }
  } catch (error) {
    expect(String(error)).toMatch(/The Glance app (has )?stopped/);
  }
}

async function draw(stem: string): Promise<string> {
  const background = `#${hash('sha256', path.basename(stem)).slice(0, 6)}`;
  await sharp({ create: { width: 160, height: 120, channels: 3, background } }).toFile(
    `${stem}.png`,
  );
  return `${stem}.png`;
}

async function audit(dataDir: string, { checks, comments, deleted }: Ledger) {
  const { store } = testStore(dataDir);
  expect(filesUnder(dataDir).filter((file) => file.includes('damaged'))).toEqual([]);
  for (const [id, check] of checks) expect(store.entries.get(id)).toMatchObject({ check });
  for (const [id, comment] of comments)
    expect(store.feedback.of(id)).toMatchObject([{ id: comment }]);
  for (const id of deleted) expect(store.entries.get(id)).toBeUndefined();

  // What was stored but never acknowledged has to be whole too.
  const { entries } = store.entries.list({ limit: Infinity, kinds: ['check'] });
  const images = [...new Set(entries.flatMap(imagesOf))].sort();
  for (const image of images) {
    expect(hash('sha256', readFileSync(image))).toContain(path.parse(image).name);
    await sharp(image).raw().toBuffer();
  }
  store.prune({ dryRun: false });
  expect(store.usage().entries).toBe(entries.length);
  expect(filesUnder(path.join(dataDir, 'images'))).toEqual(images);
  store.close();
  const sqlite = new Sqlite(path.join(dataDir, 'history.db'));
  expect(sqlite.pragma('integrity_check', { simple: true })).toBe('ok');
  sqlite.close();
}
