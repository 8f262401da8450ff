import { writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { codeOf, messageOf } from '../../shared/errors.ts';
import { plain } from '../../shared/text.ts';

/** The answer that tells the user, once a session, why nothing holds their agent. */
export function tellOnce(session: unknown, error: unknown): object {
  // The mark goes in the temporary folder, since a sandbox often keeps hooks out of the data
  // folder.
  const mark = path.join(os.tmpdir(), `glance-told-${String(session).replace(/\W/g, '')}`);
  try {
    writeFileSync(mark, '', { flag: 'wx', mode: 0o600 });
  } catch (failure) {
    if (codeOf(failure) === 'EEXIST') return {};
  }
  const why = plain(messageOf(error), 500);
  return { systemMessage: `Glance is not checking this agent's work. ${why}` };
}
