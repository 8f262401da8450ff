import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { parse as parseRange } from 'range-parser';

/** A regular file as a response, or the part of it that a player's `Range` header asks for. */
export async function fileResponse(
  file: string,
  range: string | null,
  headers: Record<string, string>,
): Promise<Response> {
  const stats = await stat(file);
  if (!stats.isFile()) return new Response(null, { status: 404 });
  const { size } = stats;
  const [part] = range === null ? [] : parseRange(size, range).ranges;
  if (range !== null && !part) {
    return new Response(null, { status: 416, headers: { 'Content-Range': `bytes */${size}` } });
  }
  const body = Readable.toWeb(createReadStream(file, part)) as ReadableStream;
  return new Response(body, {
    status: part ? 206 : 200,
    headers: {
      ...headers,
      'Accept-Ranges': 'bytes',
      'Content-Length': String(part ? part.end - part.start + 1 : size),
      ...(part && { 'Content-Range': `bytes ${part.start}-${part.end}/${size}` }),
    },
  });
}
