// The Electron entry: the app, with a window around it.
import { app } from 'electron';
import { messageOf } from '../shared/errors.ts';
import { createApp } from './app.ts';
import { startDesktop } from './desktop/desktop.ts';
import { startHost } from './host/host.ts';

// No top-level await: Electron holds its ready event until this module has finished.
startDesktop((dataDir) => startHost({ dataDir, host: 'window', createApp })).catch((error) => {
  console.error(messageOf(error));
  app.exit(2);
});
