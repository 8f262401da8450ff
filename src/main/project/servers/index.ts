import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { attempt } from '../../system/attempt.ts';
import { isInside } from '../../system/paths.ts';
import { within } from '../../system/wait.ts';
import { findProject } from '../project.ts';
import { listOnLinux } from './linux.ts';
import type { Listener, ListListeners } from './listener.ts';
import { listWithLsof } from './lsof.ts';
import { type Answer, probe } from './probe.ts';
import { pagePorts, type Role, roleOf, ROLES } from './programs.ts';

/** A server that takes longer is compiling, and is ranked by its program alone. */
const PATIENCE_MS = 300;
export const LISTERS: Partial<Record<NodeJS.Platform, ListListeners>> = {
  linux: listOnLinux,
  darwin: listWithLsof,
};

interface Server {
  url: string;
  /** Where it was started, or the app that its command names. */
  folder: string;
  /** Whether it gave something other than a page at `/`, as an API does. */
  api: boolean;
  /** Whether it shows the app's components, as Storybook does. */
  isCatalogue?: true;
}

/** Hooks ask often, and each request is a line in the user's log. */
const answers = new LRUCache<string, { askedAt: number; answer: Promise<Answer | undefined> }>({
  max: 100,
  ttl: 60_000,
});

/** It outlasts a server, so that an edit which kills one is still judged where it showed. */
const lastServed = new LRUCache<string, number>({ max: 100 });

/** When a server of pages was last found running in a folder, or 0. */
export const servedAt = (folder: string): number =>
  lastServed.get(attempt(() => realpathSync.native(folder)) ?? folder) ?? 0;

/** The web servers that this user runs in a project, the likeliest to show its pages first. */
export async function findServers(
  root: string,
  signal: AbortSignal,
  list: ListListeners | undefined = LISTERS[process.platform],
): Promise<Server[]> {
  // A Mac's shell keeps the case that was typed, and only the native call gives the disk's.
  const project = attempt(() => realpathSync.native(root));
  if (!list || project === undefined) return [];
  const { repository } = findProject(project);
  const top = repository ?? project;
  const related = (folder: string) =>
    isInside(folder, top) && (isInside(folder, project) || isInside(project, folder));
  const wanted = (cwd: string) => related(cwd) && !inOtherWorkTree(cwd, project, repository);

  const listeners = (await list(wanted, signal).catch(() => [])).filter(
    ({ pid, address }) => pid !== process.pid && /^(?:127\.|0\.0\.0\.0$|::1?$)/.test(address),
  );
  const candidates = [...Map.groupBy(listeners, ({ pid }) => pid).values()]
    .flatMap(pagePorts)
    .flatMap((listener) => {
      const role = roleOf(listener, top);
      const folder = folderOf(listener, project, top);
      return role && related(folder) ? [describe(listener, role, folder, signal)] : [];
    });
  const outside = ({ folder }: Server) => Number(!isInside(folder, project));
  const ranked = (await Promise.all(candidates))
    .filter((found) => found !== undefined)
    .sort((a, b) => outside(a.server) - outside(b.server) || a.rank - b.rank || a.port - b.port);
  const now = Date.now();
  for (const { server } of ranked)
    if (!server.api && !server.isCatalogue) lastServed.set(server.folder, now);
  // Workers share their parent's socket, and a server may listen on both IPv4 and IPv6.
  return [...Map.groupBy(ranked, ({ port }) => port).values()].map(([first]) => first!.server);
}

/** The first of these addresses that gives a page, or else the first. A lone server is not asked. */
export async function firstWithPage(urls: string[], signal: AbortSignal) {
  const rivals = [...Map.groupBy(urls, (url) => new URL(url).port).values()].map(([url]) => url!);
  for (const url of rivals.length > 1 ? rivals : []) {
    const { hostname, port, pathname } = new URL(url);
    const answer = await answerFor(url, () => probe(hostname, Number(port), pathname), signal);
    if (answer === 'slow' || (answer && !isApi(answer))) return url;
  }
  return rivals[0];
}

async function answerFor(key: string, ask: () => Promise<Answer | undefined>, signal: AbortSignal) {
  const asked = answers.get(key) ?? { askedAt: Date.now(), answer: ask() };
  answers.set(key, asked, { noUpdateTTL: true });
  const ms = Math.max(1, asked.askedAt + PATIENCE_MS - Date.now());
  const answer = await within({ signal, ms }, asked.answer).catch(() => 'slow' as const);
  if (answer === undefined) answers.delete(key);
  return answer;
}

const isApi = ({ status, html, location }: Answer): boolean =>
  !location && (!html || status === 404);

async function describe(listener: Listener, role: Role, folder: string, signal: AbortSignal) {
  const { pid, port } = listener;
  const host = hostOf(listener);
  const answer = await answerFor(`${pid} ${port}`, () => probe(host, port), signal);
  // Silence is no proof that an unknown program speaks HTTP. 400 and 426 come from WebSockets.
  if (answer === 'slow' ? role === 'own program' : !answer || [400, 426].includes(answer.status)) {
    return undefined;
  }
  const { protocol = 'http:', location } = answer === 'slow' ? {} : answer!;
  const api = answer !== 'slow' && isApi(answer!);
  // Vite leads from `/` to the base under which it serves the app.
  const vite = listener.command.some((word) => /\bvite(?:\.js)?$/.test(word));
  const base = vite && /^\/[\w./-]+\/$/.test(location ?? '') ? location : '/';
  const server = {
    url: `${protocol}//${host}:${port}${base}`,
    folder,
    api,
    ...(role === 'catalogue' && { isCatalogue: true as const }),
  };
  return { server, port, rank: Number(api) * ROLES.length + ROLES.indexOf(role) };
}

/** `localhost` where it is safe, since logins and CORS rules are mostly made for that name. */
function hostOf({ address, shadowed, command, parentCommand }: Listener): string {
  const named = [...command, ...parentCommand].some((word) => word.includes(address));
  if (address.startsWith('127.') && (named || address !== '127.0.0.1')) return address;
  return shadowed ? '127.0.0.1' : 'localhost';
}

/** From a monorepo's top, `vite apps/shop` serves that app and no other. */
function folderOf({ cwd, command, parentCommand }: Listener, project: string, top: string): string {
  if (isInside(cwd, project)) return cwd;
  const renamed = command[0] === 'next-server';
  const apps = (renamed ? parentCommand : command)
    .slice(1)
    .map((word) => path.resolve(cwd, word.replace(/^--[\w-]+=/, '')))
    .filter((file) => isInside(file, top) && !file.includes('node_modules') && existsSync(file))
    .map((file) => findProject(file).root);
  return apps.find((app) => app !== cwd && isInside(app, cwd)) ?? cwd;
}

/** A worktree or clone inside the project holds other code, whatever its server shows. */
function inOtherWorkTree(cwd: string, project: string, repository: string | undefined): boolean {
  if (cwd === project || !isInside(cwd, project)) return false;
  return repository !== undefined && findProject(cwd).repository !== repository;
}
