import path from 'node:path';
import { createStream } from 'rotating-file-stream';
import { messageOf } from '../../shared/errors.ts';
import { plain } from '../../shared/text.ts';
import { withoutSecrets } from './secrets.ts';

/** Records what happened where Glance failed open. */
export type Log = (what: string, error?: unknown) => void;

export function openLog(dataDir: string): { log: Log; file: string; close(): Promise<void> } {
  const file = path.join(dataDir, 'logs', 'glance.log');
  const stream = createStream(file, { size: '1M', rotate: 2, mode: 0o600 });
  // A full disk must not turn a logged failure into a crash.
  stream.on('error', () => {});
  return {
    file,
    log(what, error) {
      const line = withoutSecrets(error === undefined ? what : `${what}: ${messageOf(error)}`);
      if (stream.writable) stream.write(`${new Date().toISOString()} ${plain(line, 2000)}\n`);
    },
    close: () =>
      new Promise((resolve) => {
        if (stream.writable) stream.end(resolve);
        else resolve();
      }),
  };
}
