import { execFileSync } from 'node:child_process';
import fs from 'node:fs';

/** Whether a process runs. A container's first process may leave zombies, which do not count. */
export function isAlive(pid: number): boolean {
  try {
    if (process.platform !== 'linux') return process.kill(pid, 0);
    return !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** Every process below `pid`, each before its own children. */
export function descendantsOf(pid: number): Process[] {
  const all = processes();
  const below = (parent: number): Process[] =>
    all.filter((row) => row.parent === parent).flatMap((row) => [row, ...below(row.pid)]);
  return below(pid);
}

interface Process {
  pid: number;
  parent: number;
  command: string;
}

/** A bare Debian has no `ps`. */
function processes(): Process[] {
  if (process.platform !== 'linux') {
    const table = execFileSync('ps', ['-axo', 'pid=,ppid=,command='], { encoding: 'utf8' });
    return [...table.matchAll(/(\d+) +(\d+) (.*)/g)].map(([, pid, parent, command]) => ({
      pid: Number(pid),
      parent: Number(parent),
      command,
    }));
  }
  return fs.readdirSync('/proc').flatMap((pid) => {
    try {
      const parent = /\) \S (\d+)/.exec(fs.readFileSync(`/proc/${Number(pid)}/stat`, 'utf8'))?.[1];
      const command = fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8');
      return { pid: Number(pid), parent: Number(parent), command };
    } catch {
      return [];
    }
  });
}
