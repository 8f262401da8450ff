// Which of a project's files a server builds its pages from, and which of them a URL stands for.
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { unescape } from 'node:querystring';
import { plain } from '../../shared/text.ts';
import { attempt } from '../system/attempt.ts';
import { STYLE } from './languages.ts';

/** These change how every other file is built. */
export const BUILD_SETUP = /(?:^|\/)(?:\.env[^/]*|[^/]+\.config\.\w+|[jt]sconfig[^/]*|\.\w+rc)$/;
/** No server builds a page from these. */
const NO_SOURCE =
  /\.(?:test|spec|d)\.\w+$|(?:^|\/)(?:test_\w+\.py|\w+_(?:test|spec)\.(?:py|go|rb)|LICENSE|\.git(?:ignore|attributes)|\.glance\.json)$|\/\.git(?:hub)?\//;

/** What a running server or a test run writes by itself. */
const BY_PRODUCT = /\.(?:log|pid|pyc|sqlite3?|db)(?:-(?:wal|shm|journal))?$/;
/** By custom, files that are named in capitals are for people: README.md, PLAN.md, NOTICE.txt. */
export const NOTE = /(?:^|[\\/])[A-Z][A-Z\d_-]+(?:\.[\w-]+)?\.(?:md|txt|rst)$/;

/** Whether no edit to a file can change a page. */
export const isNoSource = (file: string): boolean =>
  NO_SOURCE.test(slashed(file)) || BY_PRODUCT.test(file);

type Manifest = Record<string, Record<string, string> | undefined> | null;

/** Where projects keep the files that a server gives as they are. */
const PUBLIC_FOLDERS = ['', 'public', 'static', 'src', 'www', 'site', 'docs', 'dist'];
const MAX_FILE_BYTES = 8 * 1024 ** 2;

export const slashed = (file: string): string => file.split(path.sep).join('/');

export const pathOf = (url: string): string => unescape(new URL(url).pathname);

export const nameOfUrl = (url: string): string => plain(pathOf(url), 80);

/** A file's bytes, unless it is gone, huge or no plain file. */
export const contentOf = (file: string): Buffer | undefined =>
  attempt(() => {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(file) : undefined;
  });

/** The versions that a project asks for of its packages, by name. */
export function packagesOf(root: string): Record<string, string> {
  const manifest = attempt(
    () => JSON.parse(contentOf(path.join(root, 'package.json'))!.toString().trim()) as Manifest,
  );
  return { ...manifest?.devDependencies, ...manifest?.dependencies };
}

/** The paths of the files that a server of plain files may give for a URL. */
function namesFor(url: string): string[] {
  const name = pathOf(url);
  return name.endsWith('/') ? [`${name}index.html`] : [name, `${name}.html`, `${name}/index.html`];
}

export const publicFilesFor = (url: string, root: string): string[] =>
  url.startsWith('file:')
    ? [pathOf(url)]
    : PUBLIC_FOLDERS.flatMap((folder) =>
        namesFor(url).map((name) => path.join(root, folder, name)),
      );

/** Whether a URL bears a file's name, with or without a hash or another extension. */
export function bearsNameOf(url: string, file: string): boolean {
  const stem = (name: string) => path.basename(name).replace(/(?:[.-][\da-f]{8,})?\.\w+$/, '');
  const name = pathOf(url);
  const built = STYLE.test(name) && STYLE.test(file) && stem(name) === stem(file);
  return (
    built ||
    unescape(url).includes(`/${path.basename(file)}`) ||
    (path.extname(name) === path.extname(file) && stem(name) === stem(file)) ||
    namesFor(url).some((each) => slashed(file).endsWith(each))
  );
}

/** URLSearchParams would rewrite `?raw` as `?raw=`, which Vite takes for something else. */
export function withoutParameters(search: string, unwanted: RegExp): string {
  const kept = search
    .slice(1)
    .split('&')
    .filter((parameter) => !unwanted.test(parameter))
    .join('&');
  return kept && `?${kept}`;
}
