import { quote } from '../../../../shared/text.ts';
import { hasStyles, type TreeNode } from '../../../../shared/tree.ts';
import { area } from '../../boxes.ts';
import type { EditText } from '../edit-text.ts';
import { type Finding, NEAR_MISS, sureIf } from '../finding.ts';
import { isControl } from '../harmless.ts';
import { coloursIn, isPlain } from '../ink.ts';
import type { Layout, NodeTest } from '../layout.ts';
import type { TextRow } from '../texts.ts';

const PLACEHOLDER = /\{\{\s*[\w$][^{}]{0,60}\}\}|\$\{[a-z_][\w.]*\}|%\([a-z_]\w*\)[sdf]/i;
/** The error of a binary fraction, or all the digits of a price or a share. */
const UNROUNDED =
  /\d\.\d{0,6}(?:0{9,}[1-9]|9{10,})\d{0,3}\b|[$€£¥]\d+\.\d{12,}|\d\.\d{12,} ?[%$€£]/;
/** Infinity as a whole value, or as `Intl` prints it in a price or a share. */
const ENDLESS = /(?<=^|: )-?Infinity$|[$€£¥]∞|∞\s?[%$€£]/;
/** A date that has no month, whichever way round it is read. */
const NO_DATE =
  /\b(?:(?:(?:1[3-9]|[2-5]\d)([/.-])(?:1[3-9]|[2-5]\d)|\d\d?([/.-])(?:00|3[2-9]|[45]\d)|(?:00|3[2-9]|[45]\d)([/.-])\d\d?)(?:\1\2\3)20\d\d|20\d\d-(?:00|1[3-9]|[2-5]\d)-\d\d)\b/;
/** How Python and Ruby print an object or a function. */
const PRINTED_CODE =
  /<(?:bound|built-in) method \S+ of |<[\w. ]+ at 0x[\da-f]{6,}>|#<[A-Z][\w:]*:0x[\da-f]{6,}/;
const ENTITY =
  /&(?:amp|lt|gt|quot|apos|nbsp|[mn]dash|[lr][sd]quo|hellip|copy|#\d{2,5}|#x[\da-f]{2,5});/i;
/** A text that was cut short has only the tag with which it began. */
const TAGS =
  /<(a|b|i|u|p|em|strong|span|div|li|ul|ol|h[1-6]|small|mark|code)(?: [^<>]*)?>.*?<\/\1>|<br ?\/?>|^<(?:p|div|h[1-6]|[ou]l)(?: [^<>]*)?>(?:[\p{L}\d]|<\w)/iu;
/** The bytes of UTF-8 that follow a first one, as Windows-1252 shows them. */
const TAIL = '[\\u0080-\\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]';
/** Other first bytes are letters that a quotation mark may follow, so those count only in a row. */
const MOJIBAKE = new RegExp(
  `[ÂÃ](?![”»’…])${TAIL}|â€|[âï]${TAIL}{2}|ðŸ|(?:[Â-ß]${TAIL}|[à-ï]${TAIL}{2}){2}|\\ufffd`,
);
/** With so many other words round it, junk that the edit typed is being spoken of. */
const FEWEST_WORDS_OF_PROSE = 5;

const ESCAPED_TWICE = 'it was escaped twice';

/** What a program prints in the place of a value, with what that usually means. */
const JUNK: Array<[RegExp, string]> = [
  [/\[object [A-Z]\w+\]/i, 'an object was used as text'],
  [/\bInvalid Date(?:Time)?\b|^invalid date$|^INVALID DATE$/, 'a date could not be read'],
  [/(?<![A-Za-z])NaN(?![a-z]?[A-Z][a-z]|[a-z]{3})|[$€£¥]NAN\b/, 'a number could not be worked out'],
  [/(?<![a-z-])undefined(?![a-z-]{3})|\bUNDEFINED\b/, 'a value is missing'],
  [/(?:^|(?<=[:,$€£] ?))null$|\bnull null\b|<nil>|<no value>|%!\w\(/, 'a value is missing'],
  [/[$€£¥]-?Infinity\b|\bInfinity ?%/, 'a number could not be worked out'],
  [UNROUNDED, 'a number was not rounded'],
  [PRINTED_CODE, 'an object was used as text'],
  [PLACEHOLDER, 'a placeholder was not filled'],
  [/\{# .+ #\}|\{%-? [a-z].* -?%\}|<%[=#]? .+ %>/, "a template's own code was printed"],
  [/\btranslation missing: \S+/i, 'a translation is missing'],
  [TAGS, 'its markup was escaped'],
  [ENTITY, ESCAPED_TWICE],
];

interface Junk {
  word: string;
  why: string;
  isInnocent?: boolean;
}

/** What a sound page may have too. */
interface Suspect {
  pattern: RegExp;
  why: string;
  /** Whether it could be a slip in that element. By default it could in any. */
  fits?: (layout: Layout, node: number) => boolean;
  isSlip: (edit: EditText, text: string) => boolean;
}

/** A suspect that is no slip is found all the same, so that an old one is known again. */
const INNOCENT = { severity: NEAR_MISS, warns: false, isInnocent: true };

const SUSPECTS: Suspect[] = [
  {
    pattern: NO_DATE,
    why: 'its format may have the minutes in the place of the month',
    isSlip: (edit) => edit.formatsDate,
  },
  {
    pattern: /\b(?:\d\d?\W\W?\d\d?\W\W?20\d\d|20\d\d\W\d\d\W\d\d)\b/,
    why: 'its format has the minutes in the place of the month',
    isSlip: (edit) => edit.misformatsDate,
  },
  {
    pattern: /\b\d\d?:(?:0[1-9]|1[0-2])\b/,
    why: 'its format has the month in the place of the minutes',
    isSlip: (edit) => edit.misformatsTime,
  },
  {
    pattern: /^\[?\s*\{\s*["'][\w-]+["']: |^<QuerySet \[|\b[A-Z]\w+ object \([\w-]+\)/,
    why: 'an object was used as text',
    isSlip: (edit, text) => edit.printsValue && !edit.types(text) && !edit.types('json'),
  },
  {
    pattern: /\bNone\b(?! \p{L})/u,
    why: 'a value is missing',
    fits: (layout, node) => !layout.isIn(node, isControl) && !layout.node(node).value,
    isSlip: (edit) => edit.printsValue && !edit.types('None'),
  },
  {
    pattern: /(?<![\w*])\*\*\p{L}[^*]*[^\s*]\*\*(?![\w*])|\[[^\][]+\]\(https?:/u,
    why: 'its Markdown was not rendered',
    fits: (layout, node) => !layout.node(node).value && !layout.node(node).placeholder,
    isSlip: (edit, text) => edit.printsValue && !edit.types(text),
  },
  { pattern: ENDLESS, why: 'a number could not be worked out', isSlip: (edit) => edit.divides },
  {
    pattern: /^0$/,
    why: 'a number was used as a condition',
    fits: holdsBlock,
    isSlip: (edit) => edit.addsCondition,
  },
];

/** With what Swift, Objective-C, Kotlin and Dart print. */
const PHONE_JUNK: typeof JUNK = [
  ...JUNK,
  [/\(null\)|(?:^|(?<=[:,$€£] ?))nil$/, 'a value is missing'],
  [/\bOptional\(.+\)/, 'an optional was not unwrapped'],
  [
    /\bInstance of '\w.*'|\bkotlin\.Unit\b|\b[a-z]+(?:\.\w+)+\.[A-Z][\w$]*@[\da-f]{5,8}\b/,
    'an object was used as text',
  ],
  [/(?<![\w%])%(?:\d\$)?(?:[sd@]|ll?d)(?!\w)/, 'a placeholder was not filled'],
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
const KEY_WORD = new RegExp(
  '(?:^|[._:-])(?:title|subtitle|heading|headline|label|caption|description|placeholder|hint|tooltip|text|' +
    'message|greeting|welcome|intro|tagline|button|btn|cta|submit|cancel|save|confirm|empty|' +
    'common|nav|navbar|menu|sidebar|header|footer|hero|form|action|error|validation)s?(?:$|[._:-])',
  'i',
);
const FILE_OR_HOST =
  /\.(?:[cm]?[jt]sx?|s?css|html?|vue|svelte|json|ya?ml|md|txt|log|csv|pdf|docx?|xlsx?|png|jpe?g|gif|svg|webp|mp[34]|zip|py|rb|php|go|rs|sh|com|org|net|io|dev|app|ai|co|edu|gov|[a-z]{2})$/;

const MONOSPACE = /mono|courier/i;
/** Highlighters, editors and terminals keep their spaces, in a font of even widths. */
const isCode: NodeTest = ({ tag, role }, style) =>
  /^(?:code|pre|kbd|samp|var)$/.test(tag) ||
  role === 'code' ||
  role === 'log' ||
  (MONOSPACE.test(style['font-family']) && /^pre|break-spaces/.test(style['white-space']));
const isLabel: NodeTest = ({ tag, role = '' }) =>
  tag === 'label' || /^(?:button|tab|columnheader)$/.test(role);

/** `undefined`, `NaN` and their like, where a person should have been shown a value. */
export function findJunkText(
  layout: Layout,
  texts: Array<Pick<TextRow, 'node' | 'text' | 'box'>>,
  edit?: EditText,
): Finding[] {
  const isPage = hasStyles(layout.tree);
  const shown = texts.filter(({ box }) => area(box) > 0);
  const inTexts = [...Map.groupBy(shown, ({ node }) => node)].flatMap(([node, rows]): Finding[] => {
    const { text, value, tag } = layout.node(node);
    const whole = text ?? value ?? '';
    const junk: Junk | undefined =
      junkIn(whole, isPage ? JUNK : PHONE_JUNK) ??
      keyIn(layout, node, whole) ??
      splitEntityIn(rows, shown) ??
      suspectIn(layout, node, whole, edit);
    if (!junk || layout.isIn(node, isCode)) return [];
    // People write markup in any field, and templates in a text area.
    if (
      value &&
      (TAGS.test(junk.word) ||
        (tag === 'textarea' && [PLACEHOLDER, ENTITY].some((kind) => kind.test(junk.word))))
    )
      return [];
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
        ...sureIf(!isOnPurpose(layout, node, whole, junk.word, edit)),
        ...(junk.isInnocent && INNOCENT),
        needsDetail: tag === 'textarea' || tag === 'select',
        who: quote((from > 0 ? '…' : '') + whole.slice(from)),
        what: `shows on the ${isPage ? 'page' : 'screen'}`,
        why: junk.why,
        group: junk.why,
      },
    ];
  });
  return [...inTexts, ...findJunkOnCanvases(layout), ...findJunkInTitle(layout, edit)];
}

function findJunkInTitle({ tree: { title } }: Layout, edit?: EditText): Finding[] {
  const { why } = junkIn(title) ?? {};
  if (!why) return [];
  const said = { who: quote(title), what: "is the tab's title", why };
  const isSure = !!edit && !edit.types(title);
  return [{ kind: 'junk_text', subject: title, group: 'title', ...sureIf(isSure), ...said }];
}

function findJunkOnCanvases(layout: Layout): Finding[] {
  return layout.nodes.flatMap(({ labels }, node): Finding[] => {
    const subject = labels?.find((label) => junkIn(label));
    const box = subject && layout.shown(node);
    if (!box || isPlain(coloursIn(layout.pixels, box))) return [];
    const { why } = junkIn(subject)!;
    const said = { who: quote(subject), what: 'is drawn on a canvas', why };
    return [
      {
        kind: 'junk_text',
        node,
        box,
        subject,
        group: `${node}`,
        severity: 1,
        needsDetail: true,
        ...said,
      },
    ];
  });
}

/** Whether it is one of a form's choices, a template's variable, or in a sentence that the edit wrote. */
function isOnPurpose(layout: Layout, node: number, text: string, junk: string, edit?: EditText) {
  if (MOJIBAKE.test(junk)) return false;
  const rest = JUNK.reduce(
    (left, [pattern]) => left.replace(new RegExp(pattern, pattern.unicode ? 'giu' : 'gi'), ''),
    text,
  );
  const words = [...new Intl.Segmenter('en', { granularity: 'word' }).segment(rest)];
  const isProse = words.filter(({ isWordLike }) => isWordLike).length >= FEWEST_WORDS_OF_PROSE;
  if (isProse && !TAGS.test(junk) && !ENTITY.test(junk) && edit?.types(text)) return true;
  if (PLACEHOLDER.test(junk)) {
    return layout.nodes.some(({ value }, at) => at !== node && value?.includes(junk));
  }
  const isChoice = ({ checked, name }: TreeNode) => checked !== undefined && name === text;
  const isOne = text === junk && layout.nodes.filter(isChoice).length === 1;
  return (
    (isOne || (layout.node(node).tag === 'select' && text === junk)) &&
    (edit?.types(junk) ?? junk === 'NaN')
  );
}

/** The junk in a text, unless the text only speaks of it. */
export function junkIn(text: string, kinds = JUNK): Junk | undefined {
  const garbled = MOJIBAKE.exec(text)?.[0];
  if (garbled) return { word: garbled, why: 'it was read in the wrong character encoding' };
  for (const [pattern, why] of kinds) {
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

/** What only the edit's own lines show to have been printed by mistake. */
function suspectIn(layout: Layout, node: number, text: string, edit?: EditText) {
  const suspects = SUSPECTS.filter(
    ({ pattern, fits }) => pattern.test(text) && (fits?.(layout, node) ?? true),
  );
  const slip = suspects.find(({ isSlip }) => edit && isSlip(edit, text));
  const found = slip ?? suspects[0];
  return found && { word: found.pattern.exec(text)![0], why: found.why, isInnocent: !slip };
}

/** Whether an element's own text stands loose between its blocks, where `count && …` leaves it. */
function holdsBlock(layout: Layout, node: number): boolean {
  const isBlock = (at: number) =>
    !layout.style(at).display.startsWith('inline') &&
    layout.node(at).box.w > layout.node(node).box.w / 2;
  return layout.children(node).some(isBlock);
}

/** Code that marks up parts of a text may cut an entity in two, as by making a link of `#39`. */
function splitEntityIn(own: Array<{ text: string }>, all: Array<{ text: string }>) {
  for (const row of own.filter(({ text }) => /&#?$/.test(text))) {
    const next = all.slice(all.indexOf(row) + 1, all.indexOf(row) + 3).map(({ text }) => text);
    const word = ENTITY.exec(row.text.slice(row.text.lastIndexOf('&')) + next.join(''))?.[0];
    if (word) return { word, why: ESCAPED_TWICE };
  }
  return undefined;
}

function keyIn(layout: Layout, node: number, text: string) {
  if (!KEY.test(text) || FILE_OR_HOST.test(text)) return undefined;
  if (MONOSPACE.test(layout.style(node)['font-family'])) return undefined;
  const isKey =
    KEY_WORD.test(text.replace(/([a-z])([A-Z])/g, '$1-$2')) ||
    // On a phone any row that can be tapped is a button, whatever name it shows.
    (hasStyles(layout.tree) && layout.isIn(node, isLabel));
  return isKey ? { word: text, why: 'a translation is missing' } : undefined;
}
