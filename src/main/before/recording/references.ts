// What a page, a script or a style sheet will go on to load, read without running it.
import { init, parse } from 'es-module-lexer';
import {
  isRedirect,
  type Kind,
  type PageResponse,
  plainUrl,
} from '../../capture/web/traffic/request.ts';
import { FRAMEWORKS } from '../../frameworks/index.ts';
import { attempt } from '../../system/attempt.ts';
import { readMarkup } from './markup.ts';

export interface Reference {
  url: string;
  kind: Kind;
  /** Whether it is loaded only on demand. */
  lazy: boolean;
}

const CSS_IMPORT = /@import\s+(?:url\(\s*)?["']?([^"')\s;]+)/g;
const CSS_URL = /url\(\s*["']?([^"')\s]+\.(?:png|jpe?g|gif|webp|avif|svg)[^"')\s]*)/g;

export async function referencesOf(response: PageResponse): Promise<Reference[]> {
  const { url, kind, headers, body } = response;
  if (isRedirect(response)) return resolve([{ url: headers.location!, kind, lazy: false }], url);
  const type = headers['content-type'] ?? '';
  await init();
  if (kind === 'script' && /script/.test(type)) return resolve(inScript(body.toString(), url), url);
  if (kind === 'style') return resolve(inStyle(body.toString()), url);
  if (kind !== 'document' || !/html/.test(type)) return [];

  const { base = url, loads, scripts, styles } = readMarkup(response);
  const inline = scripts.flatMap((script) => inScript(script, url));
  const found = [
    // What a page's own script imports is how the app starts.
    ...[...loads, ...inline].map((load) => ({ ...load, lazy: false })),
    ...styles.flatMap(inStyle),
  ];
  return resolve(found, URL.parse(base, url)?.href ?? url);
}

function inScript(code: string, url: string): Reference[] {
  const [imports = []] = attempt(() => parse(code)) ?? [];
  const modules = imports.flatMap((found): Reference[] => {
    const name = 'specifier' in found ? found.specifier : undefined;
    if (!name || !/^(?:\.{0,2}\/|https?:)[^*]*$/.test(name)) return [];
    return [{ url: name, kind: 'script', lazy: found.type === 'dynamic' }];
  });
  const chunk = (name: string): Reference => ({
    url: name,
    kind: name.endsWith('.css') ? 'style' : 'script',
    lazy: true,
  });

  const chunks = new Set(FRAMEWORKS.flatMap((each) => each.chunks?.(code, url) ?? []));
  return [...modules, ...[...chunks].map(chunk)];
}

const inStyle = (css: string): Reference[] => [
  ...matches(css, CSS_IMPORT).map((url) => ({ url, kind: 'style' as const, lazy: false })),
  ...matches(css, CSS_URL).map((url) => ({ url, kind: 'asset' as const, lazy: false })),
];

const matches = (text: string, pattern: RegExp): string[] => [
  ...new Set(Array.from(text.matchAll(pattern), (match) => match[1]!)),
];

const resolve = (references: Reference[], base: string): Reference[] =>
  references.flatMap((reference) => {
    const url = URL.parse(reference.url, base);
    return url ? { ...reference, url: plainUrl(url) } : [];
  });
