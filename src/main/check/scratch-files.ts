import { hash } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import type { Target } from '../capture/target.ts';
import type { Frame, Snapshot } from '../imaging/snapshot.ts';
import type { Services } from './services.ts';

/** A captured frame. The screen looked like this at some moment from `began` to `ended`. */
export interface TimedSnapshot extends Snapshot {
  began: number;
  ended: number;
  /** A page's frame is of a load, which may have been for an earlier caller. */
  loadedAt?: number;
}

/** The scratch files of one piece of work: its frames, each once, and what is drawn from them. */
export class ScratchFiles {
  readonly #services: Services;
  readonly #frames = new Map<string, Promise<Frame>>();
  readonly #files: string[] = [];
  #discarded = false;

  constructor(services: Services) {
    this.#services = services;
  }

  async capture(target: Target, signal: AbortSignal): Promise<TimedSnapshot> {
    const began = Date.now();
    const { bytes, raw, page, tree, loadedAt } = await target.capture(signal);
    const ended = Date.now();
    signal.throwIfAborted();
    const id = hash('sha256', bytes);
    const frame = this.#frames.get(id) ?? this.#write({ id, raw }, bytes);
    this.#frames.set(id, frame);
    const treeFile = tree && (await this.file('json', (file) => writeFile(file, tree)));
    return { frame: await frame, signals: { page }, tree: treeFile, began, ended, loadedAt };
  }

  /** Makes a scratch file with `write`, and gives its path. */
  async file(extension: string, write: (path: string) => Promise<unknown>): Promise<string> {
    const path = this.#services.store.files.scratch(extension);
    try {
      await write(path);
      return path;
    } finally {
      this.#files.push(path);
      // A write can outlast the work that wanted it.
      if (this.#discarded) this.discard();
    }
  }

  /** A frame as a PNG file, which a captured or a stored one already is unless it is raw. */
  async png(frame: Frame): Promise<string> {
    if (frame.path.endsWith('.png') && this.#services.store.files.owns(frame.path))
      return frame.path;
    return this.file('png', (out) => this.#services.imaging.call('savePng', { frame, out }));
  }

  discard(): void {
    this.#discarded = true;
    for (const file of this.#files.splice(0)) {
      rm(file, { force: true }).catch((error) => this.#services.log('A scratch file stays', error));
    }
  }

  async #write(frame: Omit<Frame, 'path'>, bytes: Buffer): Promise<Frame> {
    const path = await this.file(frame.raw ? 'raw' : 'png', (file) => writeFile(file, bytes));
    return { ...frame, path };
  }
}

export async function withScratchFiles<T>(
  services: Services,
  work: (scratch: ScratchFiles) => Promise<T>,
): Promise<T> {
  const scratch = new ScratchFiles(services);
  try {
    return await work(scratch);
  } finally {
    scratch.discard();
  }
}
