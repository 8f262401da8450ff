// macOS tells of its listeners through lsof and ps, which come with it.
import { run } from '../../system/run.ts';
import { isShadowed, type ListListeners } from './listener.ts';

const TIMEOUT_MS = 2000;
/** An app started from the Dock may lack /usr/sbin, and a project must not supply the program. */
const SYSTEM_PATH = '/usr/sbin:/usr/bin:/sbin:/bin';

export const listWithLsof: ListListeners = async (wanted, signal) => {
  const ask = async (program: string, ...args: string[]) => {
    const options = { env: { PATH: SYSTEM_PATH }, timeout: TIMEOUT_MS, cancelSignal: signal };
    // Both exit with 1 when a process has gone meanwhile, and still tell of the others.
    const { stdout } = await run(program, args, options).catch(
      (error: { stdout?: Uint8Array }) => error,
    );
    return new TextDecoder().decode(stdout);
  };
  const lsof = async (...args: string[]) =>
    parse(await ask('lsof', '-nPw', '-Fptn', '-a', ...args));

  const listening = await lsof('-u', String(process.getuid?.()), '-iTCP', '-sTCP:LISTEN');
  if (listening.length === 0) return [];
  const sockets = listening.map(({ pid, type, name }) => {
    const [, host = '', port] = /^\[?(.*?)\]?:(\d+)$/.exec(name) ?? [];
    const anywhere = type === 'IPv6' ? '::' : '0.0.0.0';
    return { pid, address: host === '*' ? anywhere : host, port: Number(port) };
  });
  const pids = [...new Set(sockets.map(({ pid }) => pid))].join();
  const [folders, table] = await Promise.all([
    lsof('-p', pids, '-d', 'cwd'),
    ask('ps', '-ww', '-U', String(process.getuid?.()), '-o', 'pid=,ppid=,args='),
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
    // ps joins the arguments with spaces, which the project's own path may hold too.
    const commandOf = (pid = 0) =>
      processes.get(pid)?.args.replaceAll(`${cwd}/`, './').trim().split(/ +/) ?? [];
    return {
      ...socket,
      cwd,
      command: commandOf(socket.pid),
      parentCommand: commandOf(processes.get(socket.pid)?.parent),
      shadowed: isShadowed(socket, sockets),
    };
  });
};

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
