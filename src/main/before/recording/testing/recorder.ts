import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, onTestFinished } from 'vitest';
import { look, never } from '../../../../../e2e/support/targets/harness.ts';
import { NO_DEVICES } from '../../../../../e2e/support/targets/no-devices.ts';
import { DEFAULT_SETTINGS } from '../../../../shared/settings.ts';
import { createTargets } from '../../../capture/index.ts';
import type { OpenOptions } from '../../../capture/target.ts';
import type { LiveLoad } from '../../../capture/web/traffic/live-load.ts';
import { Logins } from '../../../login/logins.ts';
import { SealedLoad } from '../../sealed-load.ts';
import { findPageBefore } from '../missing-page.ts';
import type { Recording } from '../recording.ts';
import { Recordings } from '../recordings.ts';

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
