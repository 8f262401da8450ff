// Causes of NO_CHANGE that lie outside the two snapshots of a view, which the judge explains.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { unescape } from 'node:querystring';
import { LOGIN_PAGE } from '../capture/web/saved-login.ts';
import { addressOf, shownRouteOf } from '../views/view.ts';
import type { JudgedView } from './judge-view.ts';
import { answersWith, notLoaded, redirected } from './sentences.ts';

const MODULE = /\.([cm]?[jt]sx?|vue|svelte)$/i;

/** Says so if the page that was asked for is not there, or sent the browser elsewhere. */
export function whyAnotherPage({ view, after }: JudgedView): string | undefined {
  if (after.signals.page?.status === 404) return answersWith(shownRouteOf(view), 404);
  const landed = URL.parse(after.signals.page?.url ?? '');
  if (!landed || view.steps || !landed.protocol.startsWith('http')) return undefined;
  const asked = new URL(shownRouteOf(view), addressOf(view));
  const barePath = ({ pathname }: URL) => pathname.replace(/(\/index)?(\.html?)?\/?$/, '');
  if (barePath(landed) === barePath(asked)) return undefined;
  const to = landed.host === asked.host ? landed.pathname : landed.host + landed.pathname;
  return redirected(shownRouteOf(view), to, view.login !== false && LOGIN_PAGE.test(to));
}

/** Says so if no page asked for the edited files, where the server gives out files by their paths. */
export function whyNotShown(views: JudgedView[], root: string, files: string[]) {
  const loaded = views
    .flatMap(({ after }) => after.signals.page?.loaded ?? [])
    .map((url) => unescape(URL.parse(url)?.pathname ?? ''));
  const isOwn = (name: string) =>
    !name.includes('node_modules') && existsSync(path.join(root, name));
  // A bundle holds files that no URL names, and so does a style sheet that a tool has built.
  const isBundled = loaded.some((name) => /\/(_next|dist|build|assets|static)\/.*\.js$/.test(name));
  const isBuilt = loaded.some((name) => name.endsWith('/@vite/client'));
  const isTraceable = (file: string) => MODULE.test(file) || (/\.css$/i.test(file) && !isBuilt);
  const sameType = (name: string) =>
    files.some((file) => path.extname(file) === path.extname(name));
  if (isBundled || !files.every(isTraceable) || !loaded.filter(sameType).some(isOwn))
    return undefined;
  if (files.some((file) => loaded.some((name) => path.basename(name) === path.basename(file)))) {
    return undefined;
  }
  return notLoaded(files, [...new Set(views.map(({ view }) => shownRouteOf(view)))]);
}
