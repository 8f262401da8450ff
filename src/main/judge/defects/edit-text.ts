// What the edit's own lines say of its intent.
import type { EditedLines } from '../types.ts';

/** A tag's name, or a line that only prints a value. */
const MARKUP = /<[A-Za-z%?][\w.-]*|(?<=^[ \t]*)\{(?=[^\n]*\}[ \t]*$)/gm;
/** Words in quotes, or between tags. */
const LITERAL = /(['"`])[^'"`\n]+\1|(?<=>)[^<>{}\n]+(?=<)/g;
const COLOUR = /#(?:[\da-f]{3}){1,2}\b(?![^\n]*\{)/gi;
/** A value that has a bare tag of its own within a phrase. */
const STRESSED_VALUE = /<(b|strong|em|span)>(\s*\{\{[^{}]+\}\}\s*)<\/\1>(?= *[^\s<])/g;
const GROUND = /\bbackground[^;}\n]*/g;
/** As in `name ?? 'Unknown'`, `name or '-'` and `name|default:"-"`. */
const FALLBACK = /(?:\|\||\?\?|\bor|\|default\w*[:(]) ?(["'])([^"'\n]+)\1/g;
const PRINTED = /\{[^{}%\n]+\}/g;
const PREFILL = /value|initial|default/gi;
const FIELD = /<(?:input|textarea)\b/;
/** As in `bg-${colour}`, `alert-{{ level }}` and `'badge-' + status`. */
const BUILT_CLASS = /(?<![\w.-])([a-z]+)-(?:[\w-]*-)?(?:\$?\{|["'] ?\+)/g;
/** A shorter text turns up in any code by chance. */
const SHORTEST_TEXT = 4;

/** Whether an edit takes out an element, so that what that drew may be meant to go. */
export function dropsMarkup({ removed, added }: EditedLines): boolean {
  const kept = Map.groupBy(added.match(MARKUP) ?? [], (tag) => tag);
  return (removed.match(MARKUP) ?? []).some((tag) => !kept.get(tag)?.pop());
}

/** Whether an edit makes something depend on a condition, so that it may be meant to go. */
export function addsCondition({ removed, added }: EditedLines): boolean {
  const conditions = (code: string) => code.match(/&&| \? |\bif\b/g)?.length ?? 0;
  return conditions(added) > conditions(removed);
}

/** Whether an edit means something to be confirmed. */
export const writesConfirm = ({ added }: EditedLines): boolean => /confirm/i.test(added);

export class EditText {
  readonly writesConfirm: boolean;
  readonly dropsMarkup: boolean;
  readonly addsNothing: boolean;
  readonly writesTags: boolean;
  readonly addsCondition: boolean;
  /** It takes out lines that print values, and prints each of those again. */
  readonly reprintsValues: boolean;
  /** It has a template print a value. */
  readonly printsValue: boolean;
  /** What it wrote between tags, or on lines that have none. */
  readonly phrases: string[];
  /** It divides, or takes the least or the most of a list, which may give an infinity that it does not name. */
  readonly divides: boolean;
  /** It writes the format of a date, in which a letter's case tells months from minutes. */
  readonly formatsDate: boolean;
  /** It writes the format of a time with the month's letters in the place of the minutes'. */
  readonly misformatsTime: boolean;
  /** It writes the format of a date with the minutes' letter, and no hours. */
  readonly misformatsDate: boolean;
  /** It only swaps opaque colours, so it moves and hides nothing. */
  readonly onlyRecolours: boolean;
  /** It gives a field a value, or writes out a field that a form's code used to draw. */
  readonly fillsField: boolean;
  /** It takes out what gave fields their first values. */
  readonly dropsPrefill: boolean;
  /** It writes a name that the lines which it replaces did not have. */
  readonly writesNewName: boolean;
  /** It has to do with which page is open. */
  readonly readsAddress: boolean;
  readonly writesPseudoElement: boolean;
  /** It makes something sticky, or gives a box an overflow. */
  readonly pinsOrCuts: boolean;
  /** It writes a style rule, and writes again every background that it takes out. */
  readonly keepsGrounds: boolean;
  /** The stems of the classes that it puts together at run time. */
  readonly #builtStems: string[];
  readonly #fallbacks: string[];
  readonly #removed: string;
  readonly #added: string;
  /** The texts in whose place it wrote others, in lines that are otherwise the same. */
  readonly #reworded: Set<string>;

  constructor({ removed, added }: EditedLines) {
    this.dropsMarkup = dropsMarkup({ removed, added });
    this.addsCondition = addsCondition({ removed, added });
    this.writesConfirm = writesConfirm({ removed, added });
    this.writesTags = /<[A-Za-z]/.test(added);
    const [printed, reprinted] = [removed, added].map(
      (code) => code.match(PRINTED)?.map(lettersOf) ?? [],
    );
    this.reprintsValues =
      printed!.length > 0 && printed!.every((each) => reprinted!.includes(each));
    this.printsValue = added.includes('{{');
    this.phrases = added.replace(STRESSED_VALUE, '$2').match(/(?<=^|>)[^<>\n]+(?=<|$)/gm) ?? [];
    this.divides =
      /[\w)\]] \/ [\w(]|Math\.m(?:in|ax)\(\.\.\./.test(added) && !/Infinity|∞/.test(added);
    this.formatsDate = /%Y|\byyyy\b/i.test(added);
    this.misformatsTime =
      /\b(?:format|toFormat)\((?:[^()\n]|\([^()\n]*\))*\b[Hh]{1,2}:MM\b|%[HI]:%m/.test(added);
    this.misformatsDate = (added.match(/(["'])[^"'\n]*%[Yy][^"'\n]*\1/g) ?? []).some(
      (format) => format.includes('%M') && !/%-?[HIklmbB]/.test(format),
    );
    this.onlyRecolours =
      removed !== added && removed.replace(COLOUR, '') === added.replace(COLOUR, '');
    this.fillsField =
      /value=["']?\{|<textarea[^<>]*>\s*\{/i.test(added) ||
      (FIELD.test(added) && !FIELD.test(removed) && removed.includes('{{'));
    this.dropsPrefill = (removed.match(PREFILL)?.length ?? 0) > (added.match(PREFILL)?.length ?? 0);
    const oldNames = new Set(removed.match(/\w+/g));
    this.writesNewName = (added.match(/\w+/g) ?? []).some((name) => !oldNames.has(name));
    this.readsAddress = /path|location|route|navlink|endpoint|url_name|active|current/i.test(
      removed + added,
    );
    this.writesPseudoElement = /:(?:before|after)\b|\b(?:before|after):/.test(added);
    this.pinsOrCuts = /sticky|overflow|responsive/i.test(added);
    this.keepsGrounds =
      /\.[\w-]+.*[{,]/.test(added) &&
      (removed.match(GROUND) ?? []).every((each) => added.includes(each));
    this.#builtStems = Array.from(added.matchAll(BUILT_CLASS), ([, stem]) => stem!).filter(
      (stem) => !added.includes(`.${stem}-`),
    );
    this.#fallbacks = Array.from(added.matchAll(FALLBACK), ([, , text]) => text!);
    this.#removed = lettersOf(removed);
    this.#added = lettersOf(added);
    this.#reworded = rewordedIn(removed, added);
    this.addsNothing = this.#added === '';
  }

  /** Whether the edit wrote these words. */
  types(text: string): boolean {
    const letters = lettersOf(text);
    return letters !== '' && this.#added.includes(letters);
  }

  /** Whether the edit has this text stand in for a value that is missing. */
  fallsBackTo(text: string): boolean {
    return this.#fallbacks.includes(text);
  }

  /** Whether the edit puts classes of this stem together, and writes no rule for any. */
  buildsClass(stem: string): boolean {
    return this.#builtStems.includes(stem);
  }

  /** Whether the edit gave this text other words, which then should show in its place. */
  rewords(text: string): boolean {
    return this.#reworded.has(lettersOf(text)) && !this.types(text);
  }

  /** Whether the edit took out at least half of these texts, and did not write them again. */
  deletes(texts: string[]): boolean {
    const all = [...new Set(texts.map(lettersOf))].filter(Boolean);
    const long = all.filter(({ length }) => length >= SHORTEST_TEXT);
    const telling = long.length > 0 ? long : all;
    const gone = telling.filter(
      (text) => this.#removed.includes(text) && !this.#added.includes(text),
    );
    return gone.length > 0 && gone.length >= telling.length / 2;
  }
}

function rewordedIn(removed: string, added: string): Set<string> {
  const shapeOf = (line: string) => line.trim().replace(LITERAL, '\0');
  const written = Map.groupBy(added.split('\n'), shapeOf);
  const lines = removed.split('\n').filter((line) => written.get(shapeOf(line))?.pop());
  return new Set(lines.flatMap((line) => line.match(LITERAL) ?? []).map(lettersOf));
}

/** Source spells spaces, quotes and signs in many ways, so only letters and digits are compared. */
const lettersOf = (text: string): string =>
  text.toLowerCase().replace(/&#?\w+;|[^\p{L}\p{N}]/gu, '');
