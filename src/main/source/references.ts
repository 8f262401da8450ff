// What one file says of others, and the words that it would put on a page.
import { SCRIPTED_MARKUP, isFrontEnd, MARKDOWN, SCRIPT } from './languages.ts';
import { scriptReferences } from './script/references.ts';
import { SCRIPT_BLOCK } from './script/syntax.ts';
import type { References } from './use.ts';

const MAX_PHRASES = 60;

/** How templates and style sheets name other files. One set of patterns serves all their languages. */
const NAMED = new RegExp(
  [
    /\b(?:import|require|require_once|include_once|(?<=@)use|forward|url(?=\()|from)\s*\(?\s*(?:__DIR__\s*\.\s*)?["']([^"'\n]+)["']/,
    /\b(?:include|extends|render\w*|partial|layout|embed|component|each)\b[\s(:]{1,9}(?:partial: |:partial => )?["']([\w@./-]+)["']/,
    /\{\{>\s*([\w./-]+)|^\s*(?:include|extends) ([\w./-]+)$|\{%-? include ([\w./-]+)/,
    // Any other quoted name of a file, as in `src` or `static('app.css')`. A link is no use.
    /["'(]([\w@~./-]+\.(?:html?|s?css|m?js|[jt]sx?|json|svg|png|jpe?g|webp|gif))["'?)](?<!<a\s[^>]{0,300})/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);
const PHRASE =
  /(?<!=)>([^<>{}=;]{4,200})[<{]|["'](\p{Lu}[^"'<>{}\n]{2,80} [^"'<>{}\n]{2,80})["']/gu;
const CODE_SAMPLE = /^[ \t]*(```|~~~)[^]*?^[ \t]*\1/gm;
/** Words with no markup between them stand on the page as they are written. */
const PROSE = /\p{L}[\p{L}, ]{24,200}/gu;
const NONE: References = { uses: [], passes: [], exports: [], tags: [], phrases: [] };

export function readReferences(text: string, file: string): References {
  if (!isFrontEnd(file) || /\.min\.\w+$/.test(file)) return NONE;
  const hasScript = SCRIPT.test(file) || SCRIPTED_MARKUP.test(file);
  const script = hasScript ? scriptReferences(text, file) : NONE;
  // Samples of code use nothing, but MDX does import components.
  const markup = SCRIPT.test(file) ? '' : text.replace(hasScript ? SCRIPT_BLOCK : CODE_SAMPLE, '');
  const named = Array.from(markup.matchAll(NAMED), (match) => match.slice(1).find(Boolean)!);
  let phrases: string[] | undefined;
  return {
    uses: [...script.uses, ...named.map((name) => ({ name }))],
    passes: script.passes,
    tags: [...new Set(markup.match(/(?<=<)(?:[A-Z]\w+|[a-z]+(?:-\w+)+)/g))],
    get exports() {
      return script.exports;
    },
    get phrases() {
      return (phrases ??= phrasesOf(markup, file, script));
    },
  };
}

function phrasesOf(markup: string, file: string, script: References): string[] {
  const phrases = MARKDOWN.test(file)
    ? (markup.match(PROSE) ?? [])
    : Array.from(markup.matchAll(PHRASE), (match) => match[1] ?? match[2]!);
  const words = [...phrases, ...script.phrases].map(wordsOf).filter((it) => /\p{L}{4}/u.test(it));
  return [...new Set(words)].slice(0, MAX_PHRASES);
}

/** Text as it is compared with a page's, which styles may have put in capitals. */
export const wordsOf = (text: string): string => text.replace(/\s+/g, ' ').trim().toLowerCase();
