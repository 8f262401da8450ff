import type { CDPSession } from 'playwright-core';
import { type AppSocket, openAppSocket } from '../app-client.ts';
import { isLoopback } from '../loopback.ts';
import { Builds } from './builds.ts';
import { DEV_SERVERS, type DevServer, readNews } from './dev-servers.ts';
import { ServerErrors } from './server-errors.ts';

/** How a page opened a socket. */
interface Call {
  url: URL;
  protocol?: string;
  /** What it sent before the server's greeting. Metro has to be told which bundle to watch. */
  opening: string[];
  servers: DevServer[];
}

/**
 * Glance's own connection to the hot-reload socket of one origin, made as a page made its own.
 * No page then has to stay open to hear of an edit.
 */
export class HotSocket {
  readonly builds = new Builds();
  /** What the server has told over the socket that is open now. */
  errors?: ServerErrors;
  readonly #origin: URL;
  #socket?: AppSocket;
  #closed = false;

  constructor(origin: URL) {
    this.#origin = origin;
  }

  /** Connects, if not yet connected, once this page is greeted by a dev server. */
  learnFrom(cdp: CDPSession): void {
    const calls = new Map<string, Call>();
    cdp.on('Network.webSocketCreated', ({ requestId, url }) => {
      if (URL.canParse(url)) calls.set(requestId, { url: new URL(url), opening: [], servers: [] });
    });
    cdp.on('Network.webSocketWillSendHandshakeRequest', ({ requestId, request }) => {
      const call = calls.get(requestId);
      if (!call) return;
      call.protocol = request.headers['Sec-WebSocket-Protocol'];
      const name = `${call.url.pathname} ${call.protocol ?? ''}`;
      call.servers = DEV_SERVERS.filter(({ socket }) => socket.test(name));
      if (call.servers.length === 0) calls.delete(requestId);
    });
    cdp.on('Network.webSocketFrameSent', ({ requestId, response: { payloadData } }) => {
      const call = calls.get(requestId);
      if (call?.servers.some(({ opening }) => opening?.test(payloadData))) {
        call.opening.push(payloadData);
      }
    });
    cdp.on('Network.webSocketFrameReceived', ({ requestId, response }) => {
      const call = calls.get(requestId);
      if (call && readNews(response.payloadData, call.servers) === 'hello') this.#connect(call);
    });
  }

  close(): void {
    this.#closed = true;
    this.#socket?.close();
  }

  #connect({ url, protocol, opening, servers }: Call): void {
    if (this.#socket || this.#closed) return;
    if (url.hostname !== this.#origin.hostname && !isLoopback(url.hostname)) return;
    // With the page's id, Next.js would take this socket for that page's.
    url.searchParams.delete('id');
    // webpack wants the origin.
    const options = { protocols: protocol ?? [], headers: { origin: this.#origin.origin } };
    const socket = (this.#socket = openAppSocket(url, options));
    const errors = (this.errors = new ServerErrors());
    socket.onopen = () => opening.forEach((message) => socket.send(message));
    socket.onmessage = ({ data }) => {
      if (typeof data !== 'string') return;
      this.builds.hear(data, servers);
      if (readNews(data, servers) === 'built') errors.hear(data);
    };
    socket.onclose = socket.onerror = () => {
      if (this.#socket !== socket) return;
      this.#socket = this.errors = undefined;
      this.builds.hangUp();
    };
  }
}
