import type { CDPSession } from 'playwright-core';
import { HOT_RELOAD } from './dev-servers.ts';

/** Less than a request gets, since many a message, such as a subscription, has no reply. */
const REPLY_PATIENCE_MS = 1000;

/** The WebSockets over which a page talks to its app. A dev server's are not among them. */
export class AppSockets {
  /** By request id. `unansweredSince` is the time of the first message that nothing has come after. */
  readonly #open = new Map<string, { hasSent?: true; unansweredSince?: number }>();

  /** `onReply` is called when a message that was waited for arrives. */
  constructor(cdp: CDPSession, onReply: () => void) {
    const paths = new Map<string, string>();
    cdp.on('Network.webSocketCreated', ({ requestId, url }) => {
      paths.set(requestId, URL.parse(url)?.pathname ?? '');
    });
    cdp.on('Network.webSocketWillSendHandshakeRequest', ({ requestId, request }) => {
      const name = `${paths.get(requestId)} ${request.headers['Sec-WebSocket-Protocol'] ?? ''}`;
      paths.delete(requestId);
      if (!HOT_RELOAD.test(name)) this.#open.set(requestId, {});
    });
    cdp.on('Network.webSocketFrameSent', ({ requestId }) => {
      const socket = this.#open.get(requestId);
      if (!socket) return;
      socket.hasSent = true;
      socket.unansweredSince ??= Date.now();
    });
    cdp.on('Network.webSocketFrameReceived', ({ requestId }) => {
      if (this.#open.get(requestId)?.unansweredSince === undefined) return;
      this.#open.set(requestId, { hasSent: true });
      onReply();
    });
    cdp.on('Network.webSocketClosed', ({ requestId }) => this.#open.delete(requestId));
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (!frame.parentId) this.#open.clear();
    });
  }

  /** webpack's socket has a name that an app's may have too, but the page sends nothing over it. */
  get isInUse(): boolean {
    return this.#open.values().some(({ hasSent }) => hasSent);
  }

  /** Whether a reply is still worth waiting for. A socket that never replies is waited for once. */
  get awaitsReply(): boolean {
    const oldest = Date.now() - REPLY_PATIENCE_MS;
    return this.#open.values().some(({ unansweredSince = 0 }) => unansweredSince > oldest);
  }
}
