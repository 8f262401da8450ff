import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, onTestFinished } from 'vitest';
import { findPageBefore } from '../../../src/main/before/recording/missing-page.ts';
import type { Recording } from '../../../src/main/before/recording/recording.ts';
import { Recordings } from '../../../src/main/before/recording/recordings.ts';
import { SealedLoad } from '../../../src/main/before/sealed-load.ts';
import { createTargets } from '../../../src/main/capture/index.ts';
import type { OpenOptions } from '../../../src/main/capture/target.ts';
import type { LiveLoad } from '../../../src/main/capture/web/traffic/live-load.ts';
import { Logins } from '../../../src/main/project/logins.ts';
import { DEFAULT_SETTINGS } from '../../../src/shared/settings.ts';
import { look, never } from './harness.ts';
import { NO_DEVICES } from './no-devices.ts';

const clock = Date.UTC(2030, 0, 1);
type Options = Partial<OpenOptions>;

/** Targets and recordings with a data folder, which the tests of a file share. */
export function recorderForFile() {
  Object.assign(process.env, NO_DEVICES);
  const dataDir = fs.mkdtempSync(path.join(os.tmpdir(), 'glance-recordings-'));
  const settings = { ...DEFAULT_SETTINGS };
  const needs = { settings: () => settings, log() {} };
  const targets = createTargets(needs);
  const logins = new Logins(dataDir, needs.settings);
  const login = () => logins.of({ root: dataDir, top: dataDir });
  const create = () =>
    new Recordings({
      ...needs,
      dataDir,
      logins,
      credentialsOf: (url) => targets.web.credentialsOf(url),
    });
  let recordings = create();
  afterAll(async () => {
    recordings.close();
    await targets.close();
    fs.rmSync(dataDir, { recursive: true, force: true });
  });

  const show = async (url: string, options: Options = {}, editedAt?: number) => {
    const target = await targets.open(
      url,
      { trusted: true, clock, login: login(), ...options },
      never,
    );
    return look(target!, { editedAt });
  };
  return {
    dataDir,
    settings,
    show,
    recordings: () => recordings,
    restart() {
      recordings.close();
      recordings = create();
    },
    start(url: string, root: string) {
      const recording = recordings.start({ url, root, clock, login: login() });
      onTestFinished(() => recording.discard());
      return recording;
    },
    /** Draws a view's before, unless that is untrusted from the start. `live` is its after. */
    async replay(recording: Recording, url: string, options: Options = {}, live?: LiveLoad) {
      const cache = recording.cacheFor(login());
      const before = await findPageBefore(recording, url, cache);
      const traffic = new SealedLoad(cache, live);
      const shown = before.untrustedReason ? undefined : await show(url, { ...options, traffic });
      const untrustedReason = before.untrustedReason ?? traffic.untrustedReason;
      return { ...shown, isMissing: before.isMissing, untrustedReason };
    },
  };
}

/** Records some pages whole. A file's time is coarse, so an edit at once would seem earlier. */
export const record = (recording: Recording, ...routes: string[]) =>
  recording.recordAll([recording.url, ...routes]).then(() => sleep(25));

type Shown = Partial<Awaited<ReturnType<typeof look>>>;

export function expectSame(replayed: Shown & { untrustedReason?: string }, real: Shown): void {
  expect(replayed.untrustedReason).toBeUndefined();
  expect(replayed.words).toEqual(real.words);
  expect(replayed.exceptions).toEqual(real.exceptions);
  expect(replayed.bytes!.equals(real.bytes!), 'the frames are equal').toBe(true);
}
