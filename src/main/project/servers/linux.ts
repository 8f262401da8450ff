// Linux tells of its listeners in /proc, which is memory, so reading it waits for no disk.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { attempt } from '../../system/attempt.ts';
import { namesIn } from '../../system/files.ts';
import { isShadowed, type ListListeners, type ListRunning } from './listener.ts';

const LISTENING = '0A';
/** The IPv6 addresses that this machine's browser can reach, as /proc writes them. */
const IPV6: Record<string, string> = {
  '00000000000000000000000000000000': '::',
  '00000000000000000000000001000000': '::1',
  '0000000000000000FFFF00000100007F': '127.0.0.1',
};

const processesIn = (wanted: (cwd: string) => boolean) =>
  readdirSync('/proc').flatMap((name) => {
    const cwd = /^\d+$/.test(name) && attempt(() => readlinkSync(`/proc/${name}/cwd`));
    return cwd && wanted(cwd) ? [{ pid: Number(name), cwd }] : [];
  });

const isRunning = (pid: number): boolean =>
  namesIn(`/proc/${pid}/task`).some((task) => /\) R /.test(read(pid, `task/${task}/stat`)));

export const runningOnLinux: ListRunning = (wanted) =>
  Promise.resolve(
    processesIn(wanted)
      .map(({ pid }) => pid)
      .filter(isRunning),
  );

export const listOnLinux: ListListeners = async (wanted) => {
  const processes = processesIn(wanted);
  if (processes.length === 0) return [];

  const sockets = (await socketsOnLinux()).filter(({ state }) => state === LISTENING);
  const ours = sockets.filter(({ uid }) => uid === process.getuid?.());
  return processes.flatMap(({ pid, cwd }) => {
    const open = openFiles(pid);
    return ours
      .filter(({ inode }) => open.has(`socket:[${inode}]`))
      .map(({ address, port }) => ({
        pid,
        cwd,
        command: commandOf(pid),
        parentCommand: commandOf(parentOf(pid)),
        address,
        port,
        shadowed: isShadowed({ address, port }, sockets),
      }));
  });
};

/** The TCP sockets of all users. */
export async function socketsOnLinux() {
  const tables = ['tcp', 'tcp6'].map((name) =>
    readFile(`/proc/net/${name}`, 'utf8').catch(() => ''),
  );
  return (await Promise.all(tables))
    .join('')
    .split('\n')
    .flatMap((line) => {
      const [, local = '', peer = '', state, , , , uid, , inode] = line.trim().split(/\s+/);
      const [hex = ''] = local.split(':');
      const address = hex.length === 8 ? Buffer.from(hex, 'hex').reverse().join('.') : IPV6[hex];
      const [port, peerPort] = [portOf(local), portOf(peer)];
      return address ? [{ address, port, peerPort, state, uid: Number(uid), inode }] : [];
    });
}

const portOf = (end: string): number => parseInt(end.slice(-4), 16);

function openFiles(pid: number): Set<string | undefined> {
  const descriptors = namesIn(`/proc/${pid}/fd`);
  return new Set(descriptors.map((fd) => attempt(() => readlinkSync(`/proc/${pid}/fd/${fd}`))));
}

const read = (pid: number, name: string): string =>
  attempt(() => readFileSync(`/proc/${pid}/${name}`, 'utf8')) ?? '';

const parentOf = (pid: number): number => Number(/^PPid:\s*(\d+)/m.exec(read(pid, 'status'))?.[1]);

function commandOf(pid: number): string[] {
  const words = read(pid, 'cmdline').split('\0').filter(Boolean);
  // A process that has renamed itself has one word, such as "next-server (v16.0.0)".
  return words.length === 1 && !words[0]!.startsWith('/') ? words[0]!.split(' ') : words;
}
