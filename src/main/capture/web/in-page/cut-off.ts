import { hasInput } from './input.ts';

/** What a sealed page tells Glance. To `hot`, the reply is the messages that it is owed. */
export interface Report {
  event: 'hot' | 'received' | 'withheld';
  url: string;
}

let onAppMessage: (() => void) | undefined;

/** Has `cutOff` treat the app's own sockets as it does a dev server's. */
export const silenceAllSockets = (onMessage: () => void): void => void (onAppMessage = onMessage);

/** Lets the page open its own sockets, and send nothing over them. `hot` matches a dev server's. */
export function muteSockets(hot: string): void {
  WebSocket.prototype.send = new Proxy(Reflect.get(WebSocket.prototype, 'send'), {
    apply(send, socket: WebSocket, values) {
      const name = `${new URL(socket.url).pathname} ${socket.protocol}`;
      if (new RegExp(hot).test(name)) Reflect.apply(send, socket, values);
    },
  });
}

/**
 * Closes the way to a server that the gate does not see. A hot-reload socket opens and stays
 * silent. The app's own socket works until the first step, after which it sends nothing.
 */
export function cutOff({ binding, hot }: { binding: string; hot: string }): void {
  const tell = Reflect.get(window, binding) as (what: Report) => Promise<string[] | undefined>;
  const report = (what: Report) => tell(what).catch(() => undefined);

  const silent = (url: string, protocol: string) => {
    const socket = Object.assign(new EventTarget(), {
      CONNECTING: 0,
      OPEN: 1,
      CLOSING: 2,
      CLOSED: 3,
      url,
      protocol,
      readyState: 0,
      bufferedAmount: 0,
      binaryType: 'blob',
      send() {},
      close: () => void (socket.readyState = 3),
    });
    const emit = (event: Event) => {
      socket.dispatchEvent(event);
      (socket as unknown as Record<string, ((event: Event) => void) | undefined>)[
        `on${event.type}`
      ]?.(event);
    };
    void report({ event: 'hot', url }).then((messages) => {
      socket.readyState = 1;
      emit(new Event('open'));
      for (const message of messages ?? []) {
        const { buffer } = Uint8Array.from(atob(message), (letter) => letter.charCodeAt(0));
        emit(new MessageEvent('message', { data: buffer }));
      }
    });
    return socket;
  };

  window.WebSocket = new Proxy(WebSocket, {
    construct(Real, [address, protocols]: [string | URL, (string | string[])?], target) {
      const url = new URL(address, location.href);
      const protocol = [protocols ?? []].flat()[0] ?? '';
      // webpack's socket is plain `/ws`, like many an app's, so only its caller tells them apart.
      const byWebpack = /webpack-dev-server|WebSocketClient/.test(new Error().stack ?? '');
      if (byWebpack || new RegExp(hot).test(`${url.pathname} ${protocol}`)) {
        return silent(url.href, protocol);
      }
      if (onAppMessage) return Object.assign(silent(url.href, protocol), { send: onAppMessage });
      const socket = Reflect.construct(Real, [address, protocols], target) as WebSocket;
      const send = socket.send.bind(socket);
      socket.send = (data) =>
        hasInput() ? void report({ event: 'withheld', url: url.href }) : send(data);
      socket.addEventListener('message', () => void report({ event: 'received', url: url.href }), {
        once: true,
      });
      return socket;
    },
  });
}
