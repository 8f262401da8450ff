import { accessSync, constants, mkdirSync } from 'node:fs';
import path from 'node:path';
import { app } from 'electron';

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
