// macOS tells of its listeners through lsof and ps, which come with it.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { run } from '../../system/run.ts';
import { isShadowed, type ListListeners, type ListRunning } from './listener.ts';

const TIMEOUT_MS = 2000;
/** An app started from the Dock may lack /usr/sbin, and a project must not supply the program. */
const SYSTEM_PATH = '/usr/sbin:/usr/bin:/sbin:/bin';
const USER = String(process.getuid?.());
const MOST_SPACES_IN_A_PATH = 8;

export const listWithLsof: ListListeners = async (wanted, signal) => {
  const listening = await lsof(['-u', USER, '-iTCP', '-sTCP:LISTEN'], signal);
  if (listening.length === 0) return [];
  const sockets = listening.map(({ pid, type, name }) => {
    const [, host = '', port] = /^\[?(.*?)\]?:(\d+)$/.exec(name) ?? [];
    const anywhere = type === 'IPv6' ? '::' : '0.0.0.0';
    return { pid, address: host === '*' ? anywhere : host, port: Number(port) };
  });
  const pids = [...new Set(sockets.map(({ pid }) => pid))].join();
  const [folders, table] = await Promise.all([
    lsof(['-p', pids, '-d', 'cwd'], signal),
    ask('ps', ['-ww', '-U', USER, '-o', 'pid=,ppid=,args='], signal),
  ]);
  const processes = new Map(
    [...table.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)].map(([, pid, parent, args]) => [
      Number(pid),
      { parent: Number(parent), args: args! },
    ]),
  );

  return sockets.flatMap((socket) => {
    const cwd = folders.find(({ pid }) => pid === socket.pid)?.name;
    if (cwd === undefined || !wanted(cwd)) return [];
    const commandOf = (pid = 0) => splitCommand(processes.get(pid)?.args ?? '', cwd);
    return {
      ...socket,
      cwd,
      command: commandOf(socket.pid),
      parentCommand: commandOf(processes.get(socket.pid)?.parent),
      shadowed: isShadowed(socket, sockets),
    };
  });
};

export const runningWithLsof: ListRunning = async (wanted, signal) => {
  const table = await ask('ps', ['-U', USER, '-o', 'pid=,state='], signal);
  const pids = [...table.matchAll(/^ *(\d+) +R/gm)].map(([, pid]) => pid).join();
  const folders = pids ? await lsof(['-p', pids, '-d', 'cwd'], signal) : [];
  return folders.filter(({ name }) => wanted(name)).map(({ pid }) => pid);
};

/** This user's ends of the connections with a port, such as `127.0.0.1:1->127.0.0.1:2`. */
export const connectionsByLsof = async (port: number): Promise<string[]> =>
  (await lsof(['-u', USER, `-iTCP:${port}`])).map(({ name }) => name);

const lsof = async (args: string[], signal?: AbortSignal) =>
  parse(await ask('lsof', ['-nPw', '-Fptn', '-a', ...args], signal));

async function ask(program: string, args: string[], signal?: AbortSignal): Promise<string> {
  const options = { env: { PATH: SYSTEM_PATH }, timeout: TIMEOUT_MS, cancelSignal: signal };
  // Both exit with 1 when a process has gone meanwhile, and still tell of the others.
  const { stdout } = await run(program, args, options).catch(
    (error: { stdout?: Uint8Array }) => error,
  );
  return new TextDecoder().decode(stdout);
}

/**
 * ps joins the arguments with spaces, which a path may hold too, as in `Application Support`.
 * Words that together name a file are taken for one.
 */
function splitCommand(line: string, cwd: string): string[] {
  const pieces = line.replaceAll(`${cwd}/`, './').trim().split(' ');
  const isFile = (word: string) => existsSync(path.resolve(cwd, word.replace(/^--[\w-]+=/, '')));
  const words: string[] = [];
  while (pieces.length > 0) {
    let length = Math.min(pieces.length, MOST_SPACES_IN_A_PATH + 1);
    while (length > 1 && !isFile(pieces.slice(0, length).join(' '))) length--;
    words.push(pieces.splice(0, length).join(' '));
  }
  return words.filter(Boolean);
}

/** lsof gives one field a line, marked by its first letter. A file's name comes last. */
function parse(output: string): Array<{ pid: number; type: string; name: string }> {
  let [pid, type] = [0, ''];
  return output.split('\n').flatMap((line) => {
    const value = line.slice(1);
    if (line.startsWith('p')) pid = Number(value);
    if (line.startsWith('t')) type = value;
    return line.startsWith('n') ? [{ pid, type, name: unescapeBytes(value) }] : [];
  });
}

/** Without a UTF-8 locale, lsof writes "é" as `\xc3\xa9`. */
const unescapeBytes = (name: string): string =>
  name.replace(/(?:\\x[\da-f]{2})+/g, (bytes) =>
    Buffer.from(bytes.replaceAll('\\x', ''), 'hex').toString(),
  );
