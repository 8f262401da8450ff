import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

/** A plain web server for one test. A page is its HTML, or a handler; tests may change them. */
export async function startSite(pages: Record<string, string | http.RequestListener>) {
  const requests: string[] = [];
  const server = http.createServer((request, response) => {
    const path = request.url!.split('?')[0];
    const page = pages[path];
    if (path !== '/favicon.ico') requests.push(path);
    if (typeof page === 'function') return page(request, response);
    response.writeHead(page === undefined ? 404 : 200, {
      'content-type': 'text/html; charset=utf-8',
    });
    response.end(`<!doctype html><body style="margin: 0">${page ?? 'Not found'}`);
  });
  const listen = (port: number) =>
    new Promise<void>((resolve) => server.listen(port, '127.0.0.1', resolve));
  const stop = () =>
    new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections());
  await listen(0);
  onTestFinished(stop);
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}/`,
    port,
    server,
    pages,
    requests,
    stop,
    start: () => listen(port),
  };
}

/** A page of another type than HTML, or one that depends on the request. */
export const answer =
  (type: string, body: (request: http.IncomingMessage) => string | Buffer): http.RequestListener =>
  (request, response) =>
    void response.writeHead(200, { 'content-type': type }).end(body(request));
