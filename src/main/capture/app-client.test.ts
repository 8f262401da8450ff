import { hash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { makeFolder } from '../../testing/folder.ts';
import { fetchFromApp, openAppSocket } from './app-client.ts';

const hasOpenssl = !!which.sync('openssl', { nothrow: true });

test.runIf(hasOpenssl)('reaches a self-signed server by a name under localhost', async () => {
  const { root, at } = makeFolder();
  await execa({
    cwd: root,
  })`openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=dev -keyout key -out cert`;
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(at(name)));
  const server = https.createServer({ key, cert }, (_request, response) => response.end('Shop'));
  server.on('upgrade', ({ headers }, socket) => {
    const accept = `${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    socket.write(
      'HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n' +
        `Sec-WebSocket-Accept: ${hash('sha1', accept, 'base64')}\r\n\r\n`,
    );
    socket.end(Buffer.from([0x81, 5, ...Buffer.from('built')]));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const host = `shop.localhost:${(server.address() as AddressInfo).port}`;

  const response = await fetchFromApp(new URL(`https://${host}`), AbortSignal.timeout(30_000));
  expect(await response.text()).toBe('Shop');
  const [message] = await once(openAppSocket(new URL(`wss://${host}`)), 'message');
  expect(message.data).toBe('built');
});
