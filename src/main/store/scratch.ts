import { randomUUID } from 'node:crypto';
import { lstatSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { makePrivateFolder } from './disk.ts';

const OURS = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/;

/** The folder for files that are on their way somewhere. */
export class Scratch {
  readonly folder: string;

  constructor(dataDir: string) {
    this.folder = path.join(dataDir, 'scratch');
    makePrivateFolder(this.folder);
  }

  /** `extension` may have its dot or not. */
  path(extension: string): string {
    const suffix = extension.replace(/\W/g, '');
    return path.join(this.folder, suffix ? `${randomUUID()}.${suffix}` : randomUUID());
  }

  /** Deletes what was last written before `time`. */
  sweep(time: number): void {
    makePrivateFolder(this.folder);
    for (const name of readdirSync(this.folder).filter((name) => OURS.test(name))) {
      const file = path.join(this.folder, name);
      const written = lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (written < time) rmSync(file, { recursive: true, force: true });
    }
  }
}
