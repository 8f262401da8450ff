import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, onTestFinished } from 'vitest';
import { look, never } from '../../../../../../e2e/support/targets/harness.ts';
import { NO_DEVICES } from '../../../../../../e2e/support/targets/no-devices.ts';
import { DEFAULT_SETTINGS } from '../../../../../shared/settings.ts';
import { createTargets } from '../../../index.ts';
import type { OpenOptions } from '../../../target.ts';
import type { Recording } from '../index.ts';

const clock = Date.UTC(2030, 0, 1);
type View = Partial<OpenOptions>;

/** Targets with a data folder, which the tests of a file share. */
export function recorderForFile() {
  Object.assign(process.env, NO_DEVICES);
  const dataDir = fs.mkdtempSync(path.join(os.tmpdir(), 'glance-recordings-'));
  const settings = { ...DEFAULT_SETTINGS };
  const create = () => createTargets({ settings: () => settings, log() {}, dataDir });
  let targets = create();
  afterAll(async () => {
    await targets.close();
    fs.rmSync(dataDir, { recursive: true, force: true });
  });

  const show = async (url: string, view: View = {}, editedAt?: number) => {
    const target = await targets.open(url, { trusted: true, clock, ...view }, never);
    return look(target!, { reload: true, editedAt });
  };
  return {
    dataDir,
    settings,
    show,
    recordings: () => targets.recordings,
    async restart() {
      await targets.close();
      targets = create();
    },
    start(url: string, root: string, routes: string[] = []) {
      const recording = targets.recordings.start({ url, root, routes, clock, trusted: true });
      onTestFinished(() => recording.discard());
      return recording;
    },
    /** Draws a view's before, unless that is in doubt from the start. */
    async replay(recording: Recording, url: string, view: View = {}) {
      const before = await recording.replay(url, never);
      const shown = before.doubt() ? undefined : await show(url, { ...view, serve: before.serve });
      return { ...shown, missing: before.missing, doubt: before.doubt() };
    },
  };
}

/** Waits until a recording is full. A file's time is coarse, so an edit at once would seem earlier. */
export const filled = (recording: Recording) => recording.filled.then(() => sleep(25));

type Shown = Partial<Awaited<ReturnType<typeof look>>>;

export function expectSame(replayed: Shown & { doubt?: string }, real: Shown): void {
  expect(replayed.doubt).toBeUndefined();
  expect(replayed.words).toEqual(real.words);
  expect(replayed.exceptions).toEqual(real.exceptions);
  expect(replayed.bytes!.equals(real.bytes!), 'the frames are equal').toBe(true);
}
