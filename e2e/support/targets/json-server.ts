import { once } from 'node:events';
import { createRequire } from 'node:module';

/** Playwright brings the package `ws` with it. */
export const { ws: WebSocketClient, wsServer: WebSocketServer } = createRequire(import.meta.url)(
  'playwright-core/lib/utilsBundle',
);

type Answer = (method: string, params, notify: (params: object) => void) => unknown;

/** JSON-RPC over a WebSocket on loopback, as Dart's tools speak it. */
export async function startJsonServer(answer: Answer) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  server.on('connection', (socket) => {
    const send = (message: object) => socket.send(JSON.stringify({ jsonrpc: '2.0', ...message }));
    socket.on('message', (data: Buffer) => {
      const { id, method, params } = JSON.parse(String(data));
      try {
        const notify = (notice: object) => send({ method: 'streamNotify', params: notice });
        send({ id, result: answer(method, params, notify) ?? { type: 'Success' } });
      } catch (error) {
        send({ id, error: { code: -32603, message: (error as Error).message } });
      }
    });
  });
  await once(server, 'listening');
  return { url: `ws://127.0.0.1:${server.address().port}/ws`, close: () => void server.close() };
}
