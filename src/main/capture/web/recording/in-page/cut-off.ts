/** What a replayed page tells Glance. To `hot`, the reply is the messages that it is owed. */
export type Report = { event: 'input' } | { event: 'hot' | 'received' | 'withheld'; url: string };

/**
 * Closes the ways to a server that no route handler sees. A hot-reload socket opens and stays
 * silent. The app's own socket works until the first step, after which it sends nothing. Runs in
 * the page, so it can use nothing outside itself.
 */
export function cutOff({ binding, hot }: { binding: string; hot: string }): void {
  const report = (what: Report) =>
    (window as unknown as Record<string, (what: Report) => Promise<string[] | undefined>>)[
      binding
    ]!(what).catch(() => undefined);

  let touched = false;
  for (const type of ['pointerdown', 'keydown', 'beforeinput']) {
    const note = (event: Event) => {
      touched = true;
      if (type === 'pointerdown' || (event as KeyboardEvent).key === 'Enter') {
        void report({ event: 'input' });
      }
    };
    addEventListener(type, note, true);
  }

  // These would outlive the page, and with it the route handler.
  navigator.sendBeacon = () => true;
  const fetch = window.fetch.bind(window);
  window.fetch = (input, options) =>
    fetch(input, options?.keepalive ? { ...options, keepalive: false } : options);
  Object.assign(window, { fetchLater: undefined });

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
      const socket = Reflect.construct(Real, [address, protocols], target) as WebSocket;
      const send = socket.send.bind(socket);
      socket.send = (data) =>
        touched ? void report({ event: 'withheld', url: url.href }) : send(data);
      socket.addEventListener('message', () => void report({ event: 'received', url: url.href }), {
        once: true,
      });
      return socket;
    },
  });
}
