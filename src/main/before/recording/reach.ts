// Whether an edit can have changed an answer. Unless a rule here shows that it cannot, it can.
import path from 'node:path';
import { isRedirect, type PageResponse } from '../../capture/web/traffic/request.ts';
import { FRAMEWORKS } from '../../frameworks/index.ts';
import { canChangeModule, hasUtilities, isBundledPackage } from '../../frameworks/vite/modules.ts';
import { COMPONENT, MARKDOWN, MEDIA, STYLE, TEMPLATE } from '../../source/languages.ts';
import {
  bearsNameOf,
  BUILD_SETUP,
  contentOf,
  packagesOf,
  pathOf,
  publicFilesFor,
  slashed,
} from '../../source/served-files.ts';
import { changedAt } from '../../system/files.ts';

/** What is known of how a site is built. */
export interface Site {
  root: string;
  /** When the recording began. */
  since: number;
  /** The project's packages at that time. */
  packages: Record<string, string>;
  /** Where Vite serves the project's modules, if it does. */
  viteBase?: string;
  /** Whether the server runs the app's components too, as Next.js does. */
  rendersOnServer: boolean;
  /** Whether a file was seen to be sent to the browser. */
  sends(file: string): boolean;
}

export interface Edit {
  file: string;
  at: number;
}

/** In development, a bundle names each file that went into it. */
const NAMED_MODULES = /\[project\]\/|\/\*\*\*\/ "/;
const PHP_CODE = /(?<!\.blade)\.php$/i;
const PAGE_FILE = /\/([\w-]+)\/(?:page\.[jt]sx|\+page\.svelte)$/;
/** Last-Modified is given to the second. */
const SECOND_MS = 1000;

export function canChange({ file, at }: Edit, response: PageResponse, site: Site): boolean {
  const { url, kind, status, headers, body } = response;
  const { viteBase: base, root, since } = site;
  const type = headers['content-type'] ?? '';
  const code = kind === 'script' || kind === 'style';
  if (code && url.includes('node_modules') && swapsPackage(file, site)) return true;
  if (isBundledPackage(url)) return status !== 200 || swapsPackage(file, site);
  if (isUntouchedFile(response, site, file)) return false;
  // Vite gives the files of `public` as they are, with their dates.
  if (code && status === 200 && base && url.startsWith(base) && !headers['last-modified']) {
    return canChangeModule(file, response, { base, root, since });
  }
  if (bearsNameOf(url, file)) return true;

  // Prose may name another picture, but it changes none.
  if (kind === 'asset' && status === 200 && MARKDOWN.test(file)) return false;

  const inBrowser = isForBrowser(file, site);
  if (isRedirect(response) && inBrowser && !site.rendersOnServer) return false;
  const builtBefore = Date.parse(headers['last-modified'] ?? '') + SECOND_MS <= at;
  if (builtBefore && (code || inBrowser || kind === 'asset')) return false;
  if (code)
    return status === 404 ? !MEDIA.test(file) : canChangeBundle(file, body.toString(), site);
  // A script that is given an error page goes by its status.
  const isMarkup = status < 400 && /html|x-component/.test(type);
  if (
    kind === 'document' ||
    isMarkup ||
    FRAMEWORKS.some(({ loaderData }) => loaderData?.test(url))
  ) {
    return canChangePage(file, response, site);
  }
  // The picture optimiser of Next.js names its source in the URL.
  return !inBrowser && !url.includes('/_next/');
}

/** Adding a package changes no other. */
function swapsPackage(file: string, { root, packages }: Site): boolean {
  if (path.basename(file) !== 'package.json') return false;
  const now = packagesOf(root);
  return Object.entries(packages).some(([name, version]) => now[name] !== version);
}

/** Whether a response is, to the byte, one of the project's files as it is now. */
export const isPlainFile = ({ url, status, body }: PageResponse, root: string): boolean =>
  status === 200 && publicFilesFor(url, root).some((file) => contentOf(file)?.equals(body));

/** Whether the answer is, to the byte, a file that was last written before the recording began. */
const isUntouchedFile = (
  { url, status, body }: PageResponse,
  { root, since }: Site,
  edited: string,
): boolean =>
  status === 200 &&
  publicFilesFor(url, root).some(
    (file) =>
      file !== edited && (changedAt(file) ?? since) < since && contentOf(file)?.equals(body),
  );

/** Whether a file only draws, and so has no say in a server's data. */
export const isForBrowser = (file: string, site: Site): boolean =>
  ([STYLE, MEDIA, COMPONENT, TEMPLATE].some((kind) => kind.test(file)) && !PHP_CODE.test(file)) ||
  (!site.rendersOnServer && site.sends(file));

function canChangeBundle(file: string, code: string, { root }: Site): boolean {
  if (!NAMED_MODULES.test(code)) return !MEDIA.test(file);
  if (BUILD_SETUP.test(slashed(file)) || hasUtilities(code)) return true;
  // A style sheet's own imports are not named.
  if (STYLE.test(file) && /\.(?:s?css|sass|less)\b/.test(code)) return true;
  return code.includes(slashed(path.relative(root, file)).replace(/^(?:\.\.\/)+/, ''));
}

function canChangePage(file: string, { url, body }: PageResponse, site: Site): boolean {
  if (STYLE.test(file)) {
    return site.rendersOnServer && (file.includes('.module.') || body.includes('<style'));
  }
  // A picture may be drawn inline, or have its size written into the page.
  if (MEDIA.test(file)) return file.endsWith('.svg') || body.includes(path.parse(file).name);
  if (!site.rendersOnServer) return !(/\.[cm]?[jt]sx?$|\.vue$/.test(file) && site.sends(file));
  // The file of one page has no part in another.
  const folder = PAGE_FILE.exec(slashed(file))?.[1];
  return !folder || ['app', 'routes'].includes(folder) || pathOf(url).includes(`/${folder}`);
}
