// Main cannot clean up after its own kill -9, so a tiny shell waits for its pipe to close and does.
import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';

/** Each line lists every live process group, so only the last one matters. */
const SCRIPT = `
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done`;

const groups = new Set<number>();
let reaper: Socket | undefined;

/** Ties the process group that `pid` leads to this process' life. Returns how to untie it. */
export function reapOnDeath(pid: number): () => void {
  // On Windows, Node puts its children in a job object that dies with it.
  if (process.platform === 'win32') return () => {};
  groups.add(pid);
  report();
  return () => {
    if (groups.delete(pid)) report();
  };
}

function report(): void {
  reaper ??= startReaper();
  reaper?.write(`${[...groups].join(' ')}\n`);
}

function startReaper(): Socket | undefined {
  const child = spawn('/bin/sh', ['-c', SCRIPT, 'glance-reaper'], {
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // Missing when this process is out of file descriptors.
  const pipe = child.stdin as Socket | undefined;
  const lost = () => {
    if (reaper === pipe) reaper = undefined;
  };
  child.on('error', lost).on('exit', lost).unref();
  pipe?.on('error', lost).unref();
  return pipe;
}
