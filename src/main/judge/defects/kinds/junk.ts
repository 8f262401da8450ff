import { quote } from '../../../../shared/text.ts';
import { area } from '../../boxes.ts';
import type { Finding } from '../finding.ts';
import { isNamedLike } from '../harmless.ts';
import { coloursIn, isPlain } from '../ink.ts';
import type { Layout, NodeTest } from '../layout.ts';
import type { TextRow } from '../texts.ts';

/** What a program prints in the place of a value, with what that usually means. */
const JUNK: Array<[RegExp, string]> = [
  [/\[object [A-Z]\w+\]/i, 'an object was used as text'],
  [/\bInvalid Date(?:Time)?\b|^invalid date$|^INVALID DATE$/, 'a date could not be read'],
  [/(?<![A-Za-z])NaN(?![a-z]?[A-Z][a-z]|[a-z]{3})|[$€£¥]NAN\b/, 'a number could not be worked out'],
  [/(?<![a-z-])undefined(?![a-z-]{3})|\bUNDEFINED\b/, 'a value is missing'],
  [/\{\{\s*[\w$][^{}]{0,60}\}\}|\$\{[a-z_][\w.]*\}/i, 'a placeholder was not filled'],
  [/\btranslation missing: \S+/i, 'a translation is missing'],
];

/** Words that show that a sentence speaks of the thing, and does not suffer from it. */
const MENTION = {
  before: /(?:["'`“‘]|\b(?:an?|or|as|be|not|returns?|use|type|like|write|insert|e\.g\.,?) )$/i,
  after: /^(?:["'`”’]| (?:or|behaviou?r|values?|variables?|references?|means|is|will be)\b)/i,
  /** "The total is NaN" is junk, but a longer sentence that says so is prose. */
  verb: /\b(?:is|are|was|were|becomes?|remains?|left|yields?|gives?) $/,
  longSentence: 9,
};

const KEY = /^[a-z][\w-]*(?:[.:][a-zA-Z][\w-]*)+$/;
/** The words of which translation keys are made, and file, host, user and event names are not. */
const isKeyWord = isNamedLike(
  'title|subtitle|heading|headline|label|caption|description|placeholder|hint|tooltip|text|' +
    'message|greeting|welcome|intro|tagline|button|btn|cta|submit|cancel|save|confirm|empty|' +
    'common|nav|navbar|menu|sidebar|header|footer|hero|form|action|error|validation',
);
const FILE_OR_HOST =
  /\.(?:[cm]?[jt]sx?|s?css|html?|vue|svelte|json|ya?ml|md|txt|log|csv|pdf|docx?|xlsx?|png|jpe?g|gif|svg|webp|mp[34]|zip|py|rb|php|go|rs|sh|com|org|net|io|dev|app|ai|co|edu|gov|[a-z]{2})$/;

/** The classes of highlighters, editors and terminals. */
const CODE_CLASS =
  /(?:^|\s)(?:hljs|shiki|language-|monaco-editor|cm-editor|CodeMirror|xterm|code(?:-?block)?(?:\s|$))/;
const isCode: NodeTest = ({ tag, role, classes = '' }) =>
  /^(?:code|pre|kbd|samp|var)$/.test(tag) ||
  role === 'code' ||
  role === 'log' ||
  CODE_CLASS.test(classes);
const isLabel: NodeTest = ({ tag, role = '' }) =>
  tag === 'label' || /^(?:button|tab|columnheader)$/.test(role);

/** `undefined`, `NaN` and their like, where a person should have been shown a value. */
export function findJunkText(layout: Layout, texts: TextRow[]): Finding[] {
  const shown = texts.filter(({ box }) => area(box) > 0);
  return [...Map.groupBy(shown, ({ node }) => node)].flatMap(([node, rows]): Finding[] => {
    const { text, value } = layout.node(node);
    const whole = text ?? value ?? '';
    const junk = junkIn(whole) ?? keyIn(layout, node, whole);
    if (!junk || layout.isIn(node, isCode)) return [];
    const row =
      rows.find((each) => each.text.toLowerCase().includes(junk.word.toLowerCase())) ?? rows[0]!;
    if (isPlain(coloursIn(layout.pixels, row.box))) return [];
    const from = Math.max(0, whole.indexOf(junk.word) - 30);
    return [
      {
        kind: 'junk_text',
        node,
        box: row.box,
        subject: whole,
        severity: 1,
        who: quote((from > 0 ? '…' : '') + whole.slice(from)),
        what: 'shows on the page',
        why: junk.why,
        group: junk.why,
      },
    ];
  });
}

/** The junk in a text, unless the text only speaks of it. */
export function junkIn(text: string): { word: string; why: string } | undefined {
  for (const [pattern, why] of JUNK) {
    const match = pattern.exec(text);
    if (!match) continue;
    const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
    const words = text.split(' ').length;
    // Quotes round a value are common in a short message: `No results for "undefined"`.
    const isShortQuote = /["'“‘]$/.test(before) && words < MENTION.longSentence;
    const isMention =
      MENTION.before.test(before) ||
      (MENTION.after.test(after) && !/^ (?:is|will be)/.test(after)) ||
      (words >= MENTION.longSentence && MENTION.verb.test(before));
    if (isShortQuote || !isMention) return { word: match[0], why };
  }
  return undefined;
}

function keyIn(layout: Layout, node: number, text: string) {
  if (!KEY.test(text) || FILE_OR_HOST.test(text)) return undefined;
  if (/mono|courier/i.test(layout.style(node)['font-family'])) return undefined;
  const isKey = isKeyWord({ tag: text.replace(/[.:]/g, '-') }) || layout.isIn(node, isLabel);
  return isKey ? { word: text, why: 'a translation is missing' } : undefined;
}
