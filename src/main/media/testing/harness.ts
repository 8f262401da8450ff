// The real media service, with its store and image worker, in a scratch folder.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { ToolResult } from '../../../shared/contract/agent.ts';
import { messageOf } from '../../../shared/errors.ts';
import { Measurement } from '../../../shared/measurement.ts';
import { Events } from '../../events.ts';
import { Imaging } from '../../imaging/client.ts';
import { openStore } from '../../store/index.ts';
import { createMedia } from '../index.ts';
import { Refusal } from '../refusal.ts';

export type Harness = ReturnType<typeof openHarness>;
type Call = { tool?: string; args?: object; result?: object; caller?: object; session?: string };

export function openHarness() {
  const root = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'glance-media-')));
  const [cwd, hermesHome] = [path.join(root, 'work'), path.join(root, 'hermes')];
  mkdirSync(cwd);
  const logged: string[] = [];
  const log = (what: string, error?: unknown) => void logged.push(`${what}: ${messageOf(error)}`);
  const events = new Events();
  const imaging = new Imaging();
  const store = openStore(path.join(root, 'data'), events, log);
  const media = createMedia({ imaging, store, events, log });
  const at = (name: string) => path.resolve(cwd, name);

  return {
    ...{ root, cwd, hermesHome, logged, events, imaging, store, media, at },
    /** Runs ffmpeg with arguments that hold no spaces, and returns the file it made. */
    async ffmpeg(args: string, name: string) {
      const words = args.trim().split(/\s+/);
      await execa('ffmpeg', ['-v', 'error', '-y', ...words, `file:${at(name)}`], { cwd });
      return at(name);
    },
    measure: async (name: string) => (await media.measure(at(name))).measurement,
    /** The codes that an agent is warned with, also for a file that a person is refused. */
    async warningsOf(name: string) {
      try {
        const { warnings, note } = Measurement.parse((await media.measure(at(name))).measurement);
        return { codes: warnings.map(({ code }) => code), note };
      } catch (error) {
        if (!(error instanceof Refusal && error.warning)) throw error;
        return { codes: [error.warning.code], note: error.message };
      }
    },
    notes({ tool = 'terminal', args = {}, result = {}, caller = {}, session = 's' }: Call) {
      const from = {
        session,
        cwd,
        hermes_home: hermesHome,
        deadline: Date.now() + 25_000,
        ...caller,
      };
      const call = ToolResult.parse({ caller: from, tool, args, result: JSON.stringify(result) });
      return media.notesFor(call, { session, turn: 't', project: cwd });
    },
    close() {
      media.close();
      imaging.close();
      store.close();
      rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
