import { accessSync, chmodSync, constants, existsSync, mkdirSync, statSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { explainDiskError } from './disk-errors.ts';

const STICKY = 0o1000;

/** Makes `folder` exist for this user alone, or says why it cannot be written to. */
export function makePrivateFolder(folder: string): void {
  try {
    makeFolders(folder);
    const { mode, uid } = statSync(folder);
    // A sticky folder such as /tmp is shared on purpose. The files in it are private anyway.
    const ours = uid === process.geteuid?.() && !(mode & STICKY);
    if (ours && mode & 0o077) chmodSync(folder, mode & 0o700);
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw explainDiskError(error, folder);
  }
}

/** Writes `file` by way of `partFile`, so that no crash or power cut leaves a part of it. */
export async function writeWhole(file: string, partFile: string, bytes: Buffer): Promise<void> {
  try {
    makeFolders(path.dirname(file));
    const handle = await open(partFile, 'w', 0o600);
    try {
      await handle.writeFile(bytes);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await rename(partFile, file);
    await syncFolder(path.dirname(file));
  } catch (error) {
    await rm(partFile, { force: true }).catch(() => {});
    throw explainDiskError(error, path.dirname(file));
  }
}

/** Node's recursive mkdir never returns where a parent exists but refuses children, as in /proc. */
function makeFolders(folder: string): void {
  const parent = path.dirname(folder);
  if (parent !== folder && !existsSync(parent)) makeFolders(parent);
  try {
    mkdirSync(folder, 0o700);
  } catch (error) {
    if (!existsSync(folder) || !statSync(folder).isDirectory()) throw error;
  }
}

/** Makes a rename durable. Windows and some network file systems cannot, and need not. */
async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder).catch(() => undefined);
  await handle?.sync().catch(() => {});
  await handle?.close();
}
