/** A TCP port on which a process of this user listens. */
export interface Listener {
  pid: number;
  /** The process's working directory. */
  cwd: string;
  command: string[];
  /** The command of its parent, which keeps the arguments when a server renames itself. */
  parentCommand: string[];
  /** Such as `127.0.0.1`, `0.0.0.0`, `::1` or `::`. */
  address: string;
  port: number;
  /** Whether it is on IPv4 while something else has the same port on IPv6. */
  shadowed: boolean;
}

/** Lists the listeners whose working directory passes `wanted`. */
export type ListListeners = (
  wanted: (cwd: string) => boolean,
  signal: AbortSignal,
) => Promise<Listener[]>;

/** Lists the pids that have a core or wait for one, and whose working directory passes `wanted`. */
export type ListRunning = (
  wanted: (cwd: string) => boolean,
  signal: AbortSignal,
) => Promise<number[]>;

export const isShadowed = (
  socket: Pick<Listener, 'address' | 'port'>,
  all: Array<Pick<Listener, 'address' | 'port'>>,
): boolean =>
  !socket.address.includes(':') &&
  all.some(({ address, port }) => port === socket.port && address.includes(':'));
