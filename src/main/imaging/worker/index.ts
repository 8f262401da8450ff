// The image worker: a plain Node process, and the only one that loads sharp.
import { messageOf } from '../../../shared/errors.ts';
import type { Job, Outcome } from '../protocol.ts';
import { operations } from './operations.ts';

process.on('message', (job: Job) => void perform(job).then((outcome) => process.send?.(outcome)));
// The channel closes however main ends, even by kill -9.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));

async function perform({ id, operation, request }: Job): Promise<Outcome> {
  try {
    const run = operations[operation] as (request: unknown) => unknown;
    return { id, result: await run(request) };
  } catch (error) {
    return { id, failure: messageOf(error) };
  }
}
