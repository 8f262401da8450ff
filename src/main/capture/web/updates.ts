import type { CDPSession } from 'playwright-core';
import { DEV_SERVERS, type DevServer, readNews } from './dev-servers.ts';

/** Follows a page's hot-reload socket. All times are `Date.now()`, and 0 for never. */
export class Updates {
  /** When the server last spoke of new code. */
  announcedAt = 0;
  /** When the page last confirmed a hot update. */
  appliedAt = 0;
  /** When a hot update last left old code running. */
  failedAt = 0;
  readonly #sockets = new Map<string, { path: string; servers: DevServer[] }>();
  readonly #live = new Set<string>();
  readonly #building = new Set<string>();

  constructor(cdp: CDPSession, onAnnounce: () => void) {
    cdp.on('Network.webSocketCreated', ({ requestId, url }) => {
      this.#sockets.set(requestId, { path: URL.parse(url)?.pathname ?? '', servers: [] });
    });
    cdp.on('Network.webSocketWillSendHandshakeRequest', ({ requestId, request }) => {
      const socket = this.#sockets.get(requestId);
      if (!socket) return;
      const name = `${socket.path} ${request.headers['Sec-WebSocket-Protocol'] ?? ''}`;
      socket.servers = DEV_SERVERS.filter((server) => server.socket.test(name));
    });
    cdp.on('Network.webSocketFrameReceived', ({ requestId, response }) => {
      const socket = this.#sockets.get(requestId);
      // In the user's own tab the socket is older than this session, so it could be anyone's.
      const servers = socket?.servers ?? DEV_SERVERS;
      const news = servers.length > 0 && readNews(response.payloadData, servers);
      if (!news) return;
      if (news === 'hello') return void this.#live.add(requestId);
      if (socket && !this.#live.has(requestId)) return;
      if (news === 'finished' && !this.#building.has(requestId)) return;
      if (news === 'building') this.#building.add(requestId);
      else this.#building.delete(requestId);
      this.announcedAt = Date.now();
      onAnnounce();
    });
    cdp.on('Network.webSocketClosed', ({ requestId }) => {
      for (const all of [this.#sockets, this.#live, this.#building]) all.delete(requestId);
    });
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) return;
      for (const all of [this.#sockets, this.#live, this.#building]) all.clear();
    });
    cdp.on('Runtime.consoleAPICalled', ({ args }) => {
      const line = args.map(({ value }) => String(value).slice(0, 100)).join(' ');
      if (DEV_SERVERS.some(({ applied }) => applied?.test(line))) this.appliedAt = Date.now();
      if (DEV_SERVERS.some(({ failed }) => failed?.test(line))) this.failedAt = Date.now();
    });
  }

  /** Whether a change to the code would be announced. */
  get live(): boolean {
    return this.#live.size > 0;
  }

  get building(): boolean {
    return this.#building.size > 0;
  }
}
