// The windowless entry: the app under plain Node.
import { messageOf } from '../shared/errors.ts';
import { createApp } from './app.ts';
import { runHeadless } from './host/headless.ts';
import { dataDir } from './system/homes.ts';

const exitWhenIdle = process.argv.includes('--exit-when-idle');

runHeadless({ dataDir: dataDir(), exitWhenIdle, createApp }).catch((error: unknown) => {
  process.exitCode = 2;
  console.error(messageOf(error));
});
