// `fetch` and `WebSocket` for the user's dev servers. Node's own refuse a self-signed certificate,
// and find `shop.localhost` only where the system does.
import { createRequire } from 'node:module';
import type * as Undici from 'undici';
import { connectionTo, isLoopback } from './loopback.ts';

/** Loaded on first use, which spares the app's start. */
const undici = () => createRequire(import.meta.url)('undici') as typeof Undici;

/** One for this machine, and one for all others. */
const agents = new Map<boolean, Undici.Agent>();

function agentFor(url: URL): Undici.Agent {
  const isLocal = isLoopback(url.hostname);
  const { Agent } = undici();
  if (!agents.has(isLocal)) agents.set(isLocal, new Agent({ connect: connectionTo(url) }));
  return agents.get(isLocal)!;
}

export type AppSocket = Undici.WebSocket;

/** One GET that follows no redirect, since that could lead to any host. */
export const fetchFromApp = (url: URL, signal: AbortSignal): Promise<Undici.Response> =>
  undici().fetch(url, { signal, redirect: 'error', dispatcher: agentFor(url) });

export function openAppSocket(url: URL, options: Undici.WebSocketInit = {}): AppSocket {
  const { WebSocket } = undici();
  return new WebSocket(url, { ...options, dispatcher: agentFor(url) });
}
