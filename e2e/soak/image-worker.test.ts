import { execFileSync } from 'node:child_process';
import { afterAll, expect, test } from 'vitest';
import { median } from '../../bench/measure.ts';
import { Imaging } from '../../src/main/imaging/client.ts';
import type { Snapshot } from '../../src/main/imaging/snapshot.ts';
import { checkout, scratch } from '../../src/testing/pictures.ts';

const CHECKS = 1000;
const { place, save } = scratch();
const imaging = new Imaging();
afterAll(() => imaging.close());

const megabytes = () => Number(execFileSync('ps', ['-o', 'rss=', '-p', `${imaging.pid}`])) / 1024;

test(
  'the worker is no larger after 1,000 checks than after 100',
  { timeout: 3_600_000 },
  async () => {
    const phone = { scale: 3, width: 402, height: 874 };
    const looks = [await save(checkout(phone)), await save(checkout({ ...phone, total: '47.00' }))];
    const options = { platform: 'ios' as const, ignore: [], files: [] };
    const files = { out: place(), thumbnail: place() };
    const sizes: number[] = [];
    let before: Snapshot = looks[0];
    for (let check = 1; check <= CHECKS; check++) {
      // A new id makes it a new frame, to be decoded, read and cached.
      const after = { frame: { ...looks[check % 2].frame, id: `${check}` }, signals: {} };
      const judgement = await imaging.call('judgeFrames', { before, after, options });
      expect(judgement.verdict).toBe('PASS');
      const views = [{ label: '', before, after, judgement }];
      await imaging.call('composeViews', {
        views,
        verdict: 'PASS',
        reason: judgement.reason,
        ...files,
      });
      sizes.push(megabytes());
      before = after;
    }
    // The collector makes a sawtooth, so each figure is the median of 50 checks.
    const [early, late] = [median(sizes.slice(75, 125)), median(sizes.slice(-50))];
    console.log(
      `Worker: ${early.toFixed(0)} MB around check 100, ${late.toFixed(0)} MB at ${CHECKS}.`,
    );
    expect(late / early).toBeLessThanOrEqual(1.1);
  },
);
