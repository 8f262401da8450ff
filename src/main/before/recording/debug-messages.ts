// Records the part of a page that its server sends over a socket, and only once.
import { openAppSocket } from '../../capture/app-client.ts';
import { requestKey } from '../../capture/web/traffic/request.ts';
import { isDebugChunk, isGreeting, isLastChunk } from '../../frameworks/next/debug-channel.ts';
import { endsWithin } from '../../system/wait.ts';
import type { PreEditCache } from './pre-edit-cache.ts';

const LIMIT_MS = 5000;
const draining = new Map<string, Promise<string[] | undefined>>();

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
        // With no chunk before the greeting, the channel is turned off.
        if (messages.length === 0 && isGreeting(data)) whole = true;
      } else {
        const bytes = Buffer.from(data);
        if (!isDebugChunk(bytes)) return;
        messages.push(bytes.toString('base64'));
        whole = isLastChunk(bytes);
      }
      if (whole) resolve();
    };
  });
  await endsWithin(ended, LIMIT_MS);
  socket.close();
  return whole ? messages : undefined;
}
