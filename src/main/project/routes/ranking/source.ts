// What one source file says of others. Patterns do for every language, where a parser would do for
// one, and a miss only changes the order in which pages are looked at.
import { statSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { attempt } from '../../../system/attempt.ts';
import { readSmall } from '../../../system/files.ts';
import { type DeclaredRoute, readTable } from './tables.ts';
import type { Use } from './use.ts';

export const MARKDOWN = /\.mdx?$/i;
export const TEMPLATE =
  /\.(?:html?|jinja2?|j2|erb|haml|slim|twig|hbs|ejs|pug|njk|liquid|php|tmpl)$/;
export const SOURCE = new RegExp(
  `\\.(?:[cm]?[jt]sx?|vue|svelte|astro|mdx?|s?css|sass|less|py|rb)$|${TEMPLATE.source}`,
);
/** A larger file is generated. */
const MAX_BYTES = 300_000;
const MAX_PHRASES = 60;

export interface Source {
  uses: Use[];
  /** The names that it exports. */
  exports: string[];
  /** The components that it draws, for frameworks that need no import. */
  tags: string[];
  routes: DeclaredRoute[];
  /** Words that it would put on a page. */
  phrases: string[];
}

const IMPORT = /\b(import|export)\s+(?!type\b)([\w$*\s,{}]{1,2000}?)\s*from\s*["']([^"'\n]+)["']/g;
const LAZY =
  /\b(?:const|let)\s+([\w$]+)\s*=[^;=]{0,80}(?:=>[^;=]{0,40})?\bimport\(\s*["']([^"'\n]+)/g;
const NAMED = new RegExp(
  [
    /\b(?:import|require|use|forward|url)\s*\(?\s*(?:\/\*.*?\*\/\s*)?["']([^"'\n]+)["']/,
    /\b(?:include|extends|render\w*|partial|view|layout|embed|TemplateResponse)\b[\s(:]{1,9}(?:\w+, ?|partial: )?["']([\w@./-]+)["']/,
    /\{\{>\s*([\w./-]+)|^\s*(?:include|extends) ([\w./-]+)$/,
    // Any other quoted name of a file, as in `src`, `templateUrl` or `static('app.css')`. A link is no use.
    /(?<!<a\s[^>]{0,200})["'(]([\w@~./-]+\.(?:html?|s?css|m?js|[jt]sx?|json|svg|png|jpe?g|webp|gif))["'?)]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);
const EXPORT =
  /\bexport\s+(?:async\s+)?(?:const|let|function|class)\s+([\w$]+)|\bexport\s*\{([^}]*)\}/g;
const PHRASE =
  /(?<!=)>([^<>{}=;]{4,200})[<{]|["'](\p{Lu}[^"'<>{}\n]{2,80} [^"'<>{}\n]{2,80})["']/gu;
const CODE_SAMPLE = /^[ \t]*(```|~~~)[^]*?^[ \t]*\1/gm;
/** Words with no markup between them stand on the page as they are written. */
const PROSE = /\p{L}[\p{L}, ]{24,200}/gu;

const cache = new LRUCache<string, { version: string; source: Source }>({ max: 20_000 });

export function readSource(file: string): Source | undefined {
  const stats = attempt(() => statSync(file));
  if (!stats || stats.size > MAX_BYTES) return undefined;
  const version = `${stats.ctimeMs} ${stats.size}`;
  const known = cache.get(file);
  if (known?.version === version) return known.source;
  const source = (MARKDOWN.test(file) ? parseMarkdown : parseCode)(readSmall(file));
  cache.set(file, { version, source });
  return source;
}

function parseCode(text: string): Source {
  const references = referencesIn(text);
  const phrases = Array.from(text.matchAll(PHRASE), (match) => wordsOf(match[1] ?? match[2]!));
  return {
    ...references,
    routes: readTable(text, references.uses),
    phrases: firstPhrases(phrases.filter((words) => /\p{L}{4}/u.test(words))),
  };
}

/** Its samples of code use nothing and declare no routes, but MDX does import components. */
function parseMarkdown(text: string): Source {
  const body = text.replace(CODE_SAMPLE, '');
  const phrases = firstPhrases(body.match(PROSE)?.map(wordsOf) ?? []);
  return { ...referencesIn(body), routes: [], phrases };
}

const firstPhrases = (phrases: string[]): string[] => [...new Set(phrases)].slice(0, MAX_PHRASES);

function referencesIn(text: string): Pick<Source, 'uses' | 'exports' | 'tags'> {
  const bound: Use[] = [
    ...Array.from(text.matchAll(IMPORT), ({ 1: verb, 2: clause, 3: name, index: at }) => ({
      name: name!,
      takes: namesIn(clause!),
      passes: verb === 'export',
      at,
    })),
    ...Array.from(text.matchAll(LAZY), ({ 1: local, 2: name, index: at }) => ({
      name: name!,
      takes: new Map([[local!, '*']]),
      at,
    })),
  ];
  const typesOnly = text.matchAll(/\b(?:import|export) type [^"']*["']([^"']+)/g);
  const seen = new Set([...bound.map(({ name }) => name), ...Array.from(typesOnly, (m) => m[1])]);
  const named = Array.from(text.matchAll(NAMED), (match) => ({
    name: match.slice(1).find(Boolean)!,
    at: match.index,
  }));
  return {
    uses: [...bound, ...named.filter(({ name }) => !seen.has(name))],
    exports: [...text.matchAll(EXPORT)].flatMap(
      ([, name, list]) => name ?? [...namesIn(`{${list}}`)!.keys()],
    ),
    tags: [...new Set(text.match(/(?<=<)(?:[A-Z]\w+|[a-z]+(?:-\w+)+)/g))],
  };
}

/** Text as it is compared with a page's, which styles may have put in capitals. */
export const wordsOf = (text: string): string => text.replace(/\s+/g, ' ').trim().toLowerCase();

/** From `Cart, { total as sum }`: `Cart` is the default, and `sum` is `total`. */
function namesIn(clause: string): Map<string, string> | undefined {
  if (clause.trim() === '*') return undefined;
  const [outside = '', inside = ''] = clause.split(/[{}]/);
  const pairs = (list: string, unnamed?: string) =>
    list.split(',').flatMap((item): Array<[string, string]> => {
      const [name = '', local] = item.trim().split(/\s+as\s+/);
      return name ? [[local ?? name, local ? name : (unnamed ?? name)]] : [];
    });
  return new Map([...pairs(outside, 'default'), ...pairs(inside)]);
}
