import { hash } from 'node:crypto';
import { readFile, rm, writeFile } from 'node:fs/promises';
import type { Region } from '../../shared/check.ts';
import type { Capture, Target } from '../capture/target.ts';
import type { Log } from '../system/log.ts';
import type { Imaging } from './client.ts';
import { type Cover, coversOf, type Frame, type Snapshot } from './snapshot.ts';

/** A captured frame. The screen looked like this at some moment from `began` to `ended`. */
export interface TimedSnapshot extends Snapshot {
  began: number;
  ended: number;
}

interface ScratchNeeds {
  store: { files: { scratch(extension: string): string; owns(file: string): boolean } };
  imaging: Imaging;
  log: Log;
}

/** The scratch files of one piece of work: its frames, each once, and what is drawn from them. */
export class ScratchFiles {
  readonly #needs: ScratchNeeds;
  readonly #frames = new Map<string, Promise<Frame>>();
  readonly #covered = new Map<string, Promise<Pick<Snapshot, 'frame' | 'covers'>>>();
  readonly #files: string[] = [];
  #discarded = false;

  constructor(needs: ScratchNeeds) {
    this.#needs = needs;
  }

  async capture(target: Target, signal: AbortSignal): Promise<TimedSnapshot> {
    const began = Date.now();
    const capture = await target.capture(signal);
    signal.throwIfAborted();
    return this.keep(capture, began);
  }

  /** Writes a capture that has just ended. */
  async keep({ bytes, raw, page, tree }: Capture, began: number): Promise<TimedSnapshot> {
    const ended = Date.now();
    const id = hash('sha256', bytes);
    const frame = this.#frames.get(id) ?? this.#write({ id, raw }, bytes);
    this.#frames.set(id, frame);
    const treeFile = tree && (await this.file('json', (file) => writeFile(file, tree)));
    return { frame: await frame, signals: { page }, tree: treeFile, began, ended };
  }

  /** Makes a scratch file with `write`, and gives its path. */
  async file(extension: string, write: (path: string) => Promise<unknown>): Promise<string> {
    const path = this.#needs.store.files.scratch(extension);
    try {
      await write(path);
      return path;
    } finally {
      this.#files.push(path);
      // A write can outlast the work that wanted it.
      if (this.#discarded) this.discard();
    }
  }

  /** The snapshot as it may be shown and stored: with a bar over each secret. */
  async covered<T extends Snapshot>(snapshot: T, moving: Region[] = []): Promise<T> {
    if (coversOf(snapshot)) return snapshot;
    const key = JSON.stringify([snapshot.frame.id, snapshot.tree, moving]);
    const covering = this.#covered.get(key) ?? this.#cover(snapshot, moving);
    this.#covered.set(key, covering);
    covering.catch(() => this.#covered.delete(key));
    return { ...snapshot, ...(await covering) };
  }

  /** A frame as a PNG file, which a captured or a stored one already is unless it is raw. */
  async png(frame: Frame): Promise<string> {
    if (frame.path.endsWith('.png') && this.#needs.store.files.owns(frame.path)) return frame.path;
    return this.file('png', (out) => this.#needs.imaging.call('savePng', { frame, out }));
  }

  discard(): void {
    this.#discarded = true;
    for (const file of this.#files.splice(0)) {
      rm(file, { force: true }).catch((error) => this.#needs.log('A scratch file stays', error));
    }
  }

  async #cover(snapshot: Snapshot, moving: Region[]): Promise<Pick<Snapshot, 'frame' | 'covers'>> {
    let covers: Cover[] = [];
    const path = await this.file('png', async (out) => {
      covers = await this.#needs.imaging.call('coverSecrets', { snapshot, moving, out });
    });
    if (covers.length === 0) return { frame: snapshot.frame, covers };
    return { frame: { id: hash('sha256', await readFile(path)), path }, covers };
  }

  async #write(frame: Omit<Frame, 'path'>, bytes: Buffer): Promise<Frame> {
    const path = await this.file(frame.raw ? 'raw' : 'png', (file) => writeFile(file, bytes));
    return { ...frame, path };
  }
}

export async function withScratchFiles<T>(
  needs: ScratchNeeds,
  work: (scratch: ScratchFiles) => Promise<T>,
): Promise<T> {
  const scratch = new ScratchFiles(needs);
  try {
    return await work(scratch);
  } finally {
    scratch.discard();
  }
}
