// A second copy of installed packages, in seconds and in no room.
import { constants, copyFileSync, linkSync, readlinkSync, symlinkSync } from 'node:fs';
import { mkdir, readdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import { pathBelow } from '../system/paths.ts';

/** What tools made of the work tree's code, and two servers must not share. */
const CACHE = /^\.(?:cache|tmp|vite.*|astro|nitro|nuxt)$/;
/** These hold packages. Any other hidden name is a tool's, which may write there again. */
const STORE = /^\.(?:pnpm|bun|store|deno)$/;

export interface Mirror {
  /** The tops of the work tree and of the base's checkout. */
  from: string;
  to: string;
  signal: AbortSignal;
}

/**
 * Gives the checkout a folder of the work tree. A symbolic link to the whole would lead a
 * workspace's packages back to the new code, and bundlers refuse files outside their root.
 */
export async function mirrorFolder(name: string, { from, to, signal }: Mirror): Promise<void> {
  const [source, copy] = [await realpath(path.join(from, name)), path.join(to, name)];
  const moved = (file: string) => {
    const [inside, inTree] = [pathBelow(source, file), pathBelow(from, file)];
    if (inside !== undefined) return path.join(copy, inside);
    return inTree === undefined ? file : path.join(to, inTree);
  };

  async function walk(folder: string, mayLink: boolean): Promise<void> {
    signal.throwIfAborted();
    await mkdir(moved(folder), { recursive: true });
    const holdsPackages = folder === source || path.basename(folder) === 'node_modules';
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      if (holdsPackages && CACHE.test(entry.name)) continue;
      const file = path.join(folder, entry.name);
      const isTools = holdsPackages && entry.name.startsWith('.') && !STORE.test(entry.name);
      if (entry.isDirectory()) await walk(file, mayLink && !isTools);
      else if (entry.isFile()) place(file, moved(file), mayLink && !isTools);
      else if (entry.isSymbolicLink()) {
        const target = moved(path.resolve(folder, readlinkSync(file)));
        symlinkSync(path.relative(moved(folder), target), moved(file), 'junction');
      }
    }
  }
  // Other package managers write their files in place, which would reach the user's through a link.
  await walk(source, path.basename(name) === 'node_modules');
}

function place(file: string, copy: string, mayLink: boolean): void {
  try {
    if (mayLink) return linkSync(file, copy);
  } catch {
    // It is on another disk, or another user's.
  }
  copyFileSync(file, copy, constants.COPYFILE_FICLONE);
}
