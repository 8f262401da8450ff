import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { packageRoot } from '../../../src/main/system/layout.ts';

/** Serves a folder's files from a process that runs in it, as a user's own server does. */
export async function serveFolder(folder: string) {
  copyFileSync(path.join(packageRoot, 'demo', 'serve.mjs'), path.join(folder, 'serve.mjs'));
  const server = spawn(process.execPath, ['serve.mjs', '.'], {
    cwd: folder,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  // It ends when its input does.
  const stop = async () => void (server.stdin.end(), await exited);
  onTestFinished(stop);
  const [url] = await once(server.stdout, 'data');
  return { url: url.toString().trim(), stop };
}
