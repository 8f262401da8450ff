import http from 'node:http';
import https from 'node:https';
import { connectionTo } from '../../capture/loopback.ts';

/** A dev server may compile its first page on request. The caller need not wait that long. */
const LIMIT_MS = 30_000;

/** What a server gives when it is asked for a page. */
export interface Answer {
  protocol: 'http:' | 'https:';
  status: number;
  html: boolean;
  location?: string;
}

/** Asks for a page as a browser would. Nothing if the port speaks neither HTTP nor HTTPS. */
export const probe = (host: string, port: number, page = '/'): Promise<Answer | undefined> =>
  get('http:', `${host}:${port}${page}`)
    .catch(() => get('https:', `${host}:${port}${page}`))
    .catch(() => undefined);

function get(protocol: Answer['protocol'], address: string): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const url = new URL(`${protocol}//${address}`);
    const options = {
      ...connectionTo(url),
      agent: false,
      headers: { accept: 'text/html,*/*;q=0.8' },
      signal: AbortSignal.timeout(LIMIT_MS),
    };
    (protocol === 'http:' ? http : https)
      .get(url, options, (response) => {
        const { statusCode: status = 0, headers } = response;
        // Hanging up early would put a traceback in the server's log.
        response.on('error', () => {}).resume();
        const html = /html/.test(headers['content-type'] ?? '');
        resolve({ protocol, status, html, location: headers.location });
      })
      .on('socket', (socket) => socket.unref())
      .on('error', reject);
  });
}
