import { lookup } from 'node:dns';
import net from 'node:net';

/** Loopback refuses at once, except on Windows, which retries for about two seconds. */
const CONNECT_LIMIT_MS = 3000;

/** Whether the `hostname` of a parsed URL is this machine. */
export const isLoopback = (hostname: string): boolean =>
  /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);

/** In the order in which a browser tries them. */
const LOCALHOST = [
  { address: '::1', family: 6 },
  { address: '127.0.0.1', family: 4 },
];

/** A browser takes `localhost` and every name under it for both addresses, whatever the system says. */
const lookupAsBrowser: net.LookupFunction = (hostname, options, callback) =>
  isLoopback(hostname)
    ? setImmediate(callback, null, [...LOCALHOST])
    : lookup(hostname, options, callback);

/** The options with which Node reaches a server as Glance's browser does. */
export const connectionTo = ({ hostname }: URL) => ({
  lookup: lookupAsBrowser,
  autoSelectFamily: true,
  // Dev servers sign their own certificates.
  rejectUnauthorized: !isLoopback(hostname),
});

/** Whether a page's server is on this machine and no longer listens. */
export const isDown = async (url: URL): Promise<boolean> =>
  isLoopback(url.hostname) &&
  refuses(url.hostname, Number(url.port) || (url.protocol === 'https:' ? 443 : 80));

/** Whether nothing listens at a loopback address. No request is sent, so no server logs one. */
export async function refuses(hostname: string, port: number): Promise<boolean> {
  const hosts = hostname.endsWith('localhost')
    ? LOCALHOST.map(({ address }) => address)
    : [hostname.replace(/[[\]]/g, '')];
  return Promise.any(hosts.map((host) => connect(host, port))).then(
    () => false,
    () => true,
  );
}

function connect(host: string, port: number): Promise<void> {
  return new Promise((resolve, reject) => {
    const socket = net.connect({ host, port, timeout: CONNECT_LIMIT_MS });
    // A server too busy to accept is still there.
    const there = () => {
      socket.destroy();
      resolve();
    };
    socket.on('connect', there).on('timeout', there).on('error', reject);
  });
}
