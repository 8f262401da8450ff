// The socket also takes `POST /METHOD` with the parameters as its body, so that a shell script can
// call the app with curl, which starts several times sooner than Node.
import { createServer, type IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { MAX_MESSAGE_BYTES } from '../../shared/contract/protocol.ts';
import { messageOf } from '../../shared/errors.ts';
import { CODES, decode, RpcError, TOO_LARGE } from './wire.ts';

export type Dispatch = (method: string, params: unknown, signal?: AbortSignal) => Promise<unknown>;

export const isHttp = (firstChunk: Buffer): boolean =>
  firstChunk.toString('latin1', 0, 6) === 'POST /';

/** Answers one request with the result as JSON, or with an error's status and message. */
export function serveHttp(socket: Socket, firstChunk: Buffer, dispatch: Dispatch): void {
  const server = createServer((request, response) => {
    const end = (status: number, text: string) =>
      void response.writeHead(status, { connection: 'close' }).end(text);
    run(request, dispatch).then(
      (result) => end(200, JSON.stringify(result)),
      (error) => end(400, messageOf(error)),
    );
  });
  socket.pause().unshift(firstChunk);
  server.emit('connection', socket);
  socket.resume();
}

async function run(request: IncomingMessage, dispatch: Dispatch): Promise<unknown> {
  const size = request.headers['content-length'];
  if (!size) throw new RpcError(CODES.invalidRequest, 'A request must state its Content-Length.');
  if (Number(size) > MAX_MESSAGE_BYTES) throw new RpcError(CODES.invalidRequest, TOO_LARGE);
  return dispatch(request.url!.slice(1), decode(await buffer(request)));
}
