// Next.js 16 sends part of a page over its hot-reload socket, once, and does not hydrate without it.

const DEBUG_CHUNK = 0;

/** The id under which a page will ask for that part. */
export const debugIdOf = ({ body }: { body: Buffer }): string | undefined =>
  /self\.__next_r\s*=\s*"([\w-]+)"/.exec(body.toString('latin1'))?.[1];

/** The socket's path, if this script is the client of a Next.js that sends that part. */
export function debugPathIn({ url, body }: { url: string; body: Buffer }): string | undefined {
  if (!body.includes('hmr?id=${self.__next_r}')) return undefined;
  const name = body.includes('/_next/hmr?id=') ? 'hmr' : 'webpack-hmr';
  return url.replace(/^http/, 'ws').replace(/\/_next\/.*/, `/_next/${name}`);
}

export const isDebugSocket = (url: string): boolean => /\/_next\/[\w-]+\?id=/.test(url);

/** After this the server has said all that it has to a newcomer. */
export const isGreeting = (message: string): boolean => /"(?:type|action)":"sync"/.test(message);

export const isDebugChunk = (message: Buffer): boolean => message[0] === DEBUG_CHUNK;

/** The last one holds the page's id and nothing else. */
export const isLastChunk = (chunk: Buffer): boolean => chunk.length === 2 + chunk[1]!;
