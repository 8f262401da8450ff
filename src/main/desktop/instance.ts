import { accessSync, constants, mkdirSync } from 'node:fs';
import path from 'node:path';
import { app } from 'electron';
import { closeOrKill } from '../host/stop.ts';
import { Link } from '../rpc/link.ts';
import { readRecord } from '../rpc/record.ts';
import { isOutdated } from '../system/build.ts';
import { until } from '../system/wait.ts';

/** A window's process lets go of Electron's lock a moment after its app has closed. */
const EXIT_MS = 10_000;

/**
 * Keeps Electron's own files in `dataDir`, and becomes the window that a later launch on that folder
 * brings forward. False if there is one already, which Electron then tells to come forward.
 */
export function claimFolder(dataDir: string): boolean {
  const folder = writableFolder(dataDir);
  app.releaseSingleInstanceLock();
  app.setPath('userData', folder);
  if (!app.isReady()) app.setPath('sessionData', folder);
  return app.requestSingleInstanceLock();
}

/** Takes the place of a window of an older build. False if the folder's window is no older. */
export async function replaceOlderWindow(dataDir: string): Promise<boolean> {
  const record = readRecord(dataDir);
  const link = record && isOutdated(record) && (await Link.open(dataDir));
  if (!link) return false;
  await closeOrKill(dataDir, link, { handover: true });
  return until(() => claimFolder(dataDir), EXIT_MS);
}

// The window has to open even on a folder that cannot be written, in order to say so.
function writableFolder(dataDir: string): string {
  const folder = path.join(dataDir, 'window');
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
    return folder;
  } catch {
    return path.join(app.getPath('appData'), app.name);
  }
}
