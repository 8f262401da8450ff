// From a place in the code that a browser ran to a file of the project, and a line in it.
import { statSync } from 'node:fs';
import { SourceMap, type SourceMapPayload } from 'node:module';
import path from 'node:path';
import { unescape } from 'node:querystring';
import type { CodePlace } from '../../shared/origins.ts';
import { fetchFromApp } from '../capture/app-client.ts';
import { attempt } from '../system/attempt.ts';
import { isInside } from '../system/paths.ts';
import { isSameApp, isSite } from '../views/view.ts';

/** A source is a help, and no verdict waits long for one. */
const MAP_WAIT_MS = 1000;
/** What comes before a file's path: a server, or a bundler's own scheme with its layer. */
const PREFIX = /^.*:\/\/[^/]*(?:\/\([\w-]+\)\/\.|\/@fs|\/_nuxt|\/\[project\])?/;
/** Packages, and what a bundler keeps in a hidden folder such as `.next`. */
const GENERATED = /node_modules|(?:^|[\\/])\./;
/** A server component's script cannot be fetched, but its address names the module. */
const TURBOPACK_MODULE = /\?id=\[project\](.+?)\+\[/;

/** The path that a script's address or a framework's mark gives, from some folder. */
export const pathOf = (file: string): string =>
  path.posix.normalize(`/${unescape(file.replace(/\?.*/, '').replace(PREFIX, ''))}`);

/** The file under `root` that is meant. A server's root may be any folder above a `near` file. */
export function fileOf(name: string, root: string, near: string[]): string | undefined {
  const folders = new Set([root, path.parse(root).root]);
  for (const file of near) {
    for (let at = path.dirname(file); isInside(at, root) && !folders.has(at); at = path.dirname(at))
      folders.add(at);
  }
  return [...folders]
    .map((folder) => path.join(folder, pathOf(name)))
    .filter((file) => isInside(file, root) && !GENERATED.test(path.relative(root, file)))
    .find((file) => attempt(() => statSync(file).isFile()));
}

/** Gives a function that takes a place through its script's source map. Each is fetched once. */
export function sourceMapper(app: { target: string }) {
  const maps = new Map<string, Promise<SourceMap | undefined>>();
  const get = async (url: string) => {
    // The page names these addresses.
    if (!url.startsWith('data:') && !(isSite(url) && isSameApp({ target: url }, app))) return '';
    return (await fetchFromApp(new URL(url), AbortSignal.timeout(MAP_WAIT_MS))).text();
  };
  const load = async (script: string) => {
    const link = [...(await get(script)).matchAll(/^\/\/# sourceMappingURL=(\S+)/gm)].at(-1)?.[1];
    if (!link) return undefined;
    return new SourceMap(JSON.parse(await get(new URL(link, script).href)) as SourceMapPayload);
  };

  return async ({ file, line = 1, column = 1 }: CodePlace): Promise<CodePlace | undefined> => {
    const named = TURBOPACK_MODULE.exec(unescape(unescape(file)))?.[1];
    if (named) return { file: named };
    if (!maps.has(file))
      maps.set(
        file,
        load(file).catch(() => undefined),
      );
    const entry = (await maps.get(file))?.findEntry(line - 1, column - 1);
    if (!entry || !('originalSource' in entry) || !entry.originalSource) return undefined;
    const source = URL.parse(entry.originalSource, file)?.href ?? entry.originalSource;
    return { file: source, line: entry.originalLine + 1 };
  };
}
