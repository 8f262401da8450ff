// Next.js 16 sends part of a page over its hot-reload socket, once, and does not hydrate without it.
import { openAppSocket } from '../../capture/app-client.ts';
import { type PageResponse, requestKey } from '../../capture/web/traffic/request.ts';
import { endsWithin } from '../../system/wait.ts';
import type { PreEditCache } from './pre-edit-cache.ts';

const LIMIT_MS = 5000;
const DEBUG_CHUNK = 0;
const draining = new Map<string, Promise<string[] | undefined>>();

/** The id under which a page will ask for that part. */
export const debugIdOf = ({ body }: PageResponse): string | undefined =>
  /self\.__next_r\s*=\s*"([\w-]+)"/.exec(body.toString('latin1'))?.[1];

/** The socket's path, if this script is the client of a Next.js that sends that part. */
export function debugPathIn({ url, body }: PageResponse): string | undefined {
  if (!body.includes('hmr?id=${self.__next_r}')) return undefined;
  const name = body.includes('/_next/hmr?id=') ? 'hmr' : 'webpack-hmr';
  return url.replace(/^http/, 'ws').replace(/\/_next\/.*/, `/_next/${name}`);
}

/** The messages for the page that connects to `socket`, in base64. Nothing if they cannot be had. */
export async function debugMessages(
  cache: PreEditCache,
  socket: string,
): Promise<string[] | undefined> {
  const { responses, site } = cache.parts;
  const request = { url: socket, kind: 'data' as const };
  const recorded = responses.get(requestKey(request));
  const decode = (message: string) => Buffer.from(message, 'base64');
  if (recorded) return recorded.body.toString().split('\n').filter(Boolean);

  const pending =
    draining.get(socket) ?? drainDebugMessages(socket).finally(() => draining.delete(socket));
  draining.set(socket, pending);
  const messages = await pending;
  if (!messages) return undefined;
  // They were made with the page, so it is the page's time that counts.
  const response = { ...request, status: 200, headers: {}, at: site.since };
  // They hold what the server's components read, which includes the request's cookies.
  const secret = cache.parts.login.isEchoedIn(Buffer.concat(messages.map(decode)));
  responses.add(
    requestKey(request),
    { ...response, body: Buffer.from(messages.join('\n')) },
    { secret },
  );
  cache.parts.changed();
  return messages;
}

export async function drainDebugMessages(url: string): Promise<string[] | undefined> {
  const socket = openAppSocket(new URL(url));
  socket.binaryType = 'arraybuffer';
  const messages: string[] = [];
  let whole = false;
  const ended = new Promise<void>((resolve) => {
    socket.onclose = socket.onerror = () => resolve();
    socket.onmessage = ({ data }: { data: string | ArrayBuffer }) => {
      if (typeof data === 'string') {
        // The server has said all it has to a newcomer, so the channel is turned off.
        if (messages.length === 0 && /"(?:type|action)":"sync"/.test(data)) whole = true;
      } else {
        const bytes = Buffer.from(data);
        if (bytes[0] !== DEBUG_CHUNK) return;
        messages.push(bytes.toString('base64'));
        // The last message holds the page's id and nothing else.
        whole = bytes.length === 2 + bytes[1]!;
      }
      if (whole) resolve();
    };
  });
  await endsWithin(ended, LIMIT_MS);
  socket.close();
  return whole ? messages : undefined;
}
