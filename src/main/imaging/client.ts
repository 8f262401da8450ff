import { type ChildProcess, fork } from 'node:child_process';
import { GlanceError } from '../../shared/errors.ts';
import { entryPoint, plainNode } from '../system/layout.ts';
import type { Job, Operation, Operations, Outcome } from './protocol.ts';

/** Far beyond any real job: a worker that takes this long is hung. */
const HUNG_AFTER_MS = 60_000;

/** Left to itself, glibc strands freed frames in a heap for each thread, and the worker grows. */
const MALLOC_SETTINGS = {
  MALLOC_ARENA_MAX: '1',
  MALLOC_MMAP_THRESHOLD_: `${4 * 2 ** 20}`,
  MALLOC_TRIM_THRESHOLD_: `${8 * 2 ** 20}`,
};

interface Worker {
  process: ChildProcess;
  waiting: Map<number, (outcome: Outcome) => void>;
  /** Ends it, and fails every job that it has. */
  stop: (cause: string) => void;
}

/** Main's handle on the image worker, which starts on demand and again after it dies. */
export class Imaging {
  #worker?: Worker;
  #lastId = 0;

  call<Name extends Operation>(
    operation: Name,
    request: Parameters<Operations[Name]>[0],
  ): Promise<Awaited<ReturnType<Operations[Name]>>> {
    const worker = this.#start();
    const job: Job = { id: ++this.#lastId, operation, request };
    return new Promise((resolve, reject) => {
      const hung = setTimeout(() => worker.stop('it hung'), HUNG_AFTER_MS);
      worker.waiting.set(job.id, (outcome) => {
        clearTimeout(hung);
        worker.waiting.delete(job.id);
        if ('failure' in outcome) reject(new GlanceError(outcome.failure));
        else resolve(outcome.result as Awaited<ReturnType<Operations[Name]>>);
      });
      worker.process.send(job);
    });
  }

  /** Starts the worker ahead of its first job. */
  warm(): void {
    this.#start();
  }

  get pid(): number | undefined {
    return this.#worker?.process.pid;
  }

  close(): void {
    this.#worker?.stop('Glance is closing');
  }

  #start(): Worker {
    if (this.#worker) return this.#worker;
    const child = fork(entryPoint('worker'), {
      execPath: plainNode(),
      execArgv: [],
      env: { ...process.env, ...MALLOC_SETTINGS },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const stop = (cause: string) => {
      if (this.#worker === worker) this.#worker = undefined;
      // Node 22.12 signals the caller's whole process group for a child that never started.
      if (child.pid !== undefined) child.kill('SIGKILL');
      const failure = `The image worker stopped (${cause}); try again.`;
      for (const [id, settle] of worker.waiting) settle({ id, failure });
    };
    const worker: Worker = { process: child, waiting: new Map(), stop };
    child.on('message', (outcome: Outcome) => worker.waiting.get(outcome.id)?.(outcome));
    child.on('error', (error) => stop(error.message));
    child.on('exit', (code, signal) => stop(signal ?? `exit code ${code}`));
    return (this.#worker = worker);
  }
}
