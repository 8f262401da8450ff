import http from 'node:http';
import https from 'node:https';

/** A dev server may compile its first page on request. The caller need not wait that long. */
const LIMIT_MS = 30_000;

/** What a server gives at `/`. */
export interface Answer {
  protocol: 'http:' | 'https:';
  status: number;
  html: boolean;
  location?: string;
}

/** Asks for `/` as a browser would. Nothing if the port speaks neither HTTP nor HTTPS. */
export const probe = (host: string, port: number): Promise<Answer | undefined> =>
  get('http:', host, port)
    .catch(() => get('https:', host, port))
    .catch(() => undefined);

function get(protocol: Answer['protocol'], host: string, port: number): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const options = {
      host,
      port,
      agent: false,
      headers: { accept: 'text/html,*/*;q=0.8' },
      // Dev servers sign their own certificates.
      rejectUnauthorized: false,
      signal: AbortSignal.timeout(LIMIT_MS),
    };
    (protocol === 'http:' ? http : https)
      .get(options, (response) => {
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
