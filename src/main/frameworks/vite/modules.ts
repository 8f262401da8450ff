// Vite serves each source file as a module of its own, so one edit changes few of its responses.
import { hash } from 'node:crypto';
import path from 'node:path';
import { STYLE } from '../../source/languages.ts';
import {
  BUILD_SETUP,
  contentOf,
  pathOf,
  slashed,
  withoutParameters,
} from '../../source/served-files.ts';
import { changedAt } from '../../system/files.ts';

interface Served {
  url: string;
  headers: Record<string, string>;
  body: Buffer;
}

const OWN_URL = /^(.*?\/)@(?:vite\/client|fs\/|id\/)/;
/** Vite's client and its plugins' helpers, which depend on no file of the project. */
const TOOLING =
  /\/@(?:vite\/|react-refresh|solid-refresh)|\/@id\/.*(?:export-helper|devtools|inspector)/;
/** A style sheet that is made from the class names in every other file. */
const UTILITIES = /tailwindcss v\d|--tw-|--un-|@tailwind|@unocss|@source/;

/** What asks for such a sheet. */
const GENERATES = /@(?:tailwind|unocss|source)\b|@import\s+["']tailwindcss/;
const INCLUDES = /@(?:import|use|forward|reference)\b(?!\s+["']tailwindcss["'])|composes:/;
/** What this gives depends on Tailwind's configuration. */
const APPLIES = /@apply\b/;
/** A preprocessor may be set up to put a file of these before every style sheet. */
const VARIABLES = /\$\w/;

/** The URL under which a Vite server serves the project, if `url` is one of Vite's own. */
export const viteBaseOf = (url: string): string | undefined => OWN_URL.exec(url)?.[1];

/**
 * Vite bundles packages again whenever it meets a new one, and bundles of two such runs do not
 * work together. So they are never recorded: no edit to the app changes what they do.
 */
export const isBundledPackage = (url: string): boolean =>
  /vite[^/]*\/(?:client\/)?deps\/[^/]+$/.test(new URL(url).pathname);

/** Whether a plugin makes a module up, as for an icon, a theme or a table of routes. Any edit may change it. */
export const isMadeUp = (url: string): boolean => /\/(?:@id\/|~)/.test(url) && !TOOLING.test(url);

/** Vite ends a package with its source map, which is most of its bytes and of no use to a replay. */
export function withoutSourceMap<T extends Served>(response: T): T {
  const at = response.body.lastIndexOf('\n//# sourceMappingURL=data:');
  const isLast = at >= 0 && !response.body.subarray(at + 1, -1).includes('\n');
  return isLast ? { ...response, body: Buffer.from(response.body.subarray(0, at)) } : response;
}

/** Whether a sheet is made from the project's class names, and so changes with any component. */
export const isGenerated = (css: string, file: string): boolean =>
  GENERATES.test(stylesIn(css, file));

export const hasUtilities = (code: string): boolean => UTILITIES.test(code);

/** Whether a module is made of one file, so that it lasts until that changes or the server restarts. */
export function isModuleOfOneFile(response: Served, source: string): boolean {
  const code = contentOf(source)?.toString() ?? '';
  if (!isStyleModule(response.url, source)) return !code.includes('import.meta.glob');
  const css = stylesIn(code, source);
  return (
    ![INCLUDES, APPLIES, GENERATES, VARIABLES, UTILITIES].some((each) => each.test(css)) &&
    !hasUtilities(response.body.toString())
  );
}

/** A component's script and markup, and any comment, may hold words that read like a sheet's. */
function stylesIn(code: string, source: string): string {
  const css = STYLE.test(source) ? code : (code.match(/<style\b[^]*?<\/style/g) ?? []).join('\n');
  return css.replace(/\/\*[^]*?\*\//g, '');
}

const isStyleModule = (url: string, source: string): boolean =>
  STYLE.test(source) || isStyleBlock(url);

/** Vue makes a module of each `<style>` block, from nothing else in its file. This changes with them. */
export function digestOfStyles(file: string): string | undefined {
  const css = file.endsWith('.vue') ? stylesIn(contentOf(file)?.toString() ?? '', file) : '';
  return css && !GENERATES.test(css) ? hash('sha256', css) : undefined;
}

export const isStyleBlock = (url: string): boolean => /[?&]type=style/.test(url);

/** The file from which Vite makes a module. Nothing if a plugin makes it up. */
export function sourceOf(url: string, base: string, root: string): string | undefined {
  const name = pathOf(url).slice(pathOf(base).length);
  const files = name.startsWith('@fs/')
    ? [path.resolve('/', name.slice('@fs/'.length))]
    : ['', 'src', 'app', 'client', 'frontend', 'web'].map((top) => path.join(root, top, name));
  return files.find((file) => changedAt(file) !== undefined);
}

export function urlOf(file: string, base: string, root: string): string {
  const name = slashed(path.relative(root, file));
  const served = name.startsWith('../') ? `@fs/${slashed(file).replace(/^\//, '')}` : name;
  return new URL(`./${served.replace(/[%#?]/g, encodeURIComponent)}`, base).href;
}

/** Whether an edit to `file` can have changed a module. `since` is when the recording began. */
export function canChangeModule(
  file: string,
  { url, body }: Served,
  { base, root, since }: { base: string; root: string; since: number },
): boolean {
  if (TOOLING.test(url)) return false;
  const source = sourceOf(url, base, root);
  if (source === undefined || source === file || BUILD_SETUP.test(slashed(file))) return true;
  // A plugin may have written it because of the edit, as with a generated table of routes.
  if (changedAt(source)! >= since) return true;
  const code = contentOf(source)?.toString() ?? '';
  if (!isStyleModule(url, source)) return code.includes('import.meta.glob');
  const css = stylesIn(code, source);
  const mayInclude = INCLUDES.test(css) || (VARIABLES.test(css) && !file.endsWith('.css'));
  // A package's own sheet, or one that only sets a variable of Tailwind's, makes no classes.
  const makesClasses =
    GENERATES.test(css) || (css.includes('@import') && hasUtilities(body.toString()));
  return (mayInclude && STYLE.test(file)) || makesClasses;
}

/**
 * Takes Vite's stamps out of the URLs in a page or module. It stamps what was edited with `t` and
 * packages with `v`, and a module that is imported under two stamps runs twice.
 */
export function unstamp<T extends Served>(response: T): T {
  const { headers, body } = response;
  if (!/html|javascript/.test(headers['content-type'] ?? '')) return response;
  if (!['?t=', '&t=', '?v=', '&v='].some((stamp) => body.includes(stamp))) return response;
  const text = body
    .toString('latin1')
    .replace(/(?<=["'])([./][^"'\s?]{1,500})(\?[^"'\s\\]{1,500})(?=["'])/g, (_, path, search) => {
      const installed = /node_modules|\/deps\/|^\.\//.test(path as string);
      const stamp = installed ? /^(?:t=\d{13}|v=[\da-f]{8})$/ : /^t=\d{13}$/;
      return `${path as string}${withoutParameters(search as string, stamp)}`;
    });
  return { ...response, body: Buffer.from(text, 'latin1') };
}
