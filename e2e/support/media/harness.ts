// The real media service, with its store and image worker, in a scratch folder.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Web } from '../../../src/main/capture/web/index.ts';
import { Events } from '../../../src/main/events.ts';
import { Imaging } from '../../../src/main/imaging/client.ts';
import { createMedia, type ToolCall } from '../../../src/main/media/index.ts';
import { Refusal } from '../../../src/main/media/refusal.ts';
import { openStore } from '../../../src/main/store/index.ts';
import { messageOf } from '../../../src/shared/errors.ts';
import { Measurement } from '../../../src/shared/measurement.ts';
import { DEFAULT_SETTINGS } from '../../../src/shared/settings.ts';
import { withAdvice } from '../../../src/shared/text.ts';
import { encode } from './cache.ts';

export type Harness = ReturnType<typeof openHarness>;

export function openHarness() {
  const root = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'glance-media-')));
  const [cwd, imageFolder] = [
    path.join(root, 'work'),
    path.join(root, 'cache', 'images', 'glance'),
  ];
  mkdirSync(cwd);
  const logged: string[] = [];
  const log = (what: string, error?: unknown) => void logged.push(`${what}: ${messageOf(error)}`);
  const events = new Events();
  const imaging = new Imaging();
  const store = openStore(path.join(root, 'data'), events, log);
  const targets = { web: new Web(() => DEFAULT_SETTINGS, log) };
  const media = createMedia({ imaging, targets, store, events, log });
  const at = (name: string) => path.resolve(cwd, name);

  return {
    ...{ root, cwd, imageFolder, logged, events, imaging, targets, store, media, at },
    /** Runs ffmpeg with arguments that hold no spaces, and returns the file it made. */
    async ffmpeg(args: string, name: string) {
      await encode(args.trim().split(/\s+/), at(name), cwd);
      return at(name);
    },
    measure: async (name: string) => (await media.measure(at(name))).measurement,
    /** The codes that an agent is warned with, also for a file that a person is refused. */
    async warningsOf(name: string) {
      try {
        const { warnings, note } = Measurement.parse((await media.measure(at(name))).measurement);
        return {
          codes: warnings.map(({ code }) => code),
          texts: warnings.map(withAdvice),
          note,
        };
      } catch (error) {
        if (!(error instanceof Refusal && error.warning)) throw error;
        return {
          codes: [error.warning.code],
          texts: [withAdvice(error.warning)],
          note: error.message,
        };
      }
    },
    notes(call: Partial<ToolCall>, session = 's') {
      const nothing = { texts: [], made: [], written: [], remote: false };
      const whole = { ...nothing, cwd, imageFolder, deadline: Date.now() + 25_000, ...call };
      return media.notesFor(whole, { session, turn: 't', project: cwd, agent: 'tester' });
    },
    async close() {
      media.close();
      imaging.close();
      store.close();
      rmSync(root, { recursive: true, force: true, maxRetries: 5 });
      await targets.web.close();
    },
  };
}
