import { resolve } from 'node:path';
import { BY_HAND } from '../../shared/by-hand.ts';
import { GlanceError } from '../../shared/errors.ts';
import type { Measurement } from '../../shared/measurement.ts';
import { CallNotes } from './call-notes.ts';
import type { ToolCall } from './call.ts';
import { Examination } from './examination.ts';
import { Examiner } from './examiner.ts';
import { versionOf } from './file/version.ts';
import { type Origin, Recorder, type Services } from './recorder.ts';
import { Refusal } from './refusal.ts';
import { StandingWarnings } from './standing-warnings.ts';
import { UNDECODABLE } from './warnings/file.ts';

export type { ToolCall } from './call.ts';
export { diagnoseFfmpeg } from './ffmpeg/diagnose.ts';

export interface Media {
  /** The `[eyes]` notes for a tool call, one a line. Answers in time and never throws. */
  notesFor(call: ToolCall, origin: Origin): Promise<string | undefined>;
  /** One line for the user, if files of that turn are as they were when they were warned of. */
  standingWarnings(session: string, turn: string | null): string | undefined;
  /** Measures a file of any age for a person, and records it. Refuses one that gives no figures. */
  measure(path: string): Promise<{ entry_id: string; measurement: Measurement }>;
  /** Stops whatever is being measured. */
  close(): void;
}

const MANUAL: Origin = { session: BY_HAND, turn: null, project: null };

export function createMedia(services: Services): Media {
  const closing = new AbortController();
  const recorder = new Recorder(services);
  const standing = new StandingWarnings();
  const notes = new CallNotes(services, new Examiner(services, recorder, standing, closing.signal));
  return {
    notesFor: (call, origin) => notes.notesFor(call, origin),
    standingWarnings: (session, turn) => standing.lineFor(session, turn),
    async measure(path) {
      const examination = new Examination(await versionOf(resolve(path)));
      const prepared = await recorder.prepare(examination, MANUAL, closing.signal);
      const { state, version } = examination.evidence;
      if (state === 'undecodable')
        throw new Refusal(version.path, 'is cut short or does not decode', UNDECODABLE);
      const entry = recorder.store(prepared.entry);
      return { entry_id: entry.id, measurement: entry.measurement };
    },
    close: () => closing.abort(new GlanceError('Glance stopped before the file was measured.')),
  };
}
