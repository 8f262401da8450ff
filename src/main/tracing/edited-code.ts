// What the text of an edit says about the behaviour that it may have changed.
import type { FileLines } from '../project/changes/turn-texts.ts';

const WORD = /[a-z_$][\w$-]*/gi;
const SCRIPT_TEXT = /(?<=<script\b[^>]*>)[^]*?(?=<\/script>)/gi;
const STYLING =
  /\b(?:class(?:Name)?|style|sx)=(?:"[^"]*"|'[^']*'|\{\{[^{}]*\}\})|<style\b[^]*?<\/style>/g;
/** Strings and booleans. The code in an attribute's quotes is no string. */
const VALUES = /'[^'\n]*'|(?<=(?:^|[\s[(,:]))"[^"\n]*"|\b(?:true|false)\b/gm;
/** A name by which a script finds an element. */
const HOOK = /\b(id|class|name)=["']([^"']*)|\b(data-[\w-]+)/g;
/** How markup or a script has a click handled. */
const HANDLER = /\bon:?click\b|[@(]click\b|["']click["']|\bdata-[\w-]*(?:toggle|target|dismiss)=/gi;
/** A colour that no theme changes, as CSS or a utility class spells it. */
const COLOUR =
  /#[\da-f]{3,8}\b|\b(?:rgb|hsl)a?\(\d|\b(?:white|black)\b(?!-)|\b(?:bg|text)-[a-z]+-\d+/gi;

export const wordsIn = (text: string): Set<string> => new Set(text.match(WORD));

/** Whether some code has these very words in quotes. */
export const quotes = (code: string, words: string): boolean =>
  /\p{L}{3}/u.test(words) && [`"${words}"`, `'${words}'`].some((each) => code.includes(each));

/** Whether a component's code gives the function of this name to an element, as its handler. */
export const handlesWith = (code: string, name: string): boolean =>
  new RegExp(`\\bon[A-Z]\\w*=\\{${name.replaceAll('$', '\\$')}\\}`).test(code);

/** Whether an edit changed more than words, plain tags and styles, which alter no behaviour. */
export const changesCode = ({ added, removed }: FileLines): boolean =>
  skeletonOf(added) !== skeletonOf(removed);

export const addsHandler = ({ added, removed }: FileLines): boolean =>
  added.split(HANDLER).length > removed.split(HANDLER).length;

export const writesColour = ({ added, removed }: FileLines): boolean =>
  (added.match(COLOUR) ?? []).some((colour) => !removed.includes(colour));

/** Whether an edit uses some name less often, as none does that only adds code or changes values. */
export function dropsName({ added, removed }: FileLines): boolean {
  const namesIn = (code: string) => code.replace(VALUES, ' ').match(WORD) ?? [];
  const left = Map.groupBy(namesIn(added), (name) => name);
  return namesIn(removed).some((name) => !left.get(name)?.pop());
}

const skeletonOf = (lines: string): string =>
  lines
    .replace(STYLING, '')
    .replace(
      /(?<=[^=]>)[^<>{};]*(?=<)|^(?!(?:return|await|break|continue)\b)[^<>{}();=:\n]* [^<>{}();=:\n]*$/gm,
      '',
    )
    .replace(/<\/?[a-z]\w*\s*\/?>|\s+/g, '');

/** The scripts in markup, with all else blanked so that the lines keep their numbers. */
export function scriptsIn(markup: string): string {
  let [code, from] = ['', 0];
  for (const { 0: script, index } of markup.matchAll(SCRIPT_TEXT)) {
    code += markup.slice(from, index).replace(/[^\n]+/g, '') + script;
    from = index + script.length;
  }
  return code;
}

/** Whether an edit to markup changed a line of one of its scripts. */
export function changesScript(markup: string, { added, removed, addedAt }: FileLines): boolean {
  const lines = scriptsIn(markup).split('\n');
  const written = addedAt.flatMap((line) => lines[line - 1]?.trim() || []);
  const isCode = (line: string) => !/^<|\{[{%#]/.test(line) && /\w\(|=>| = /.test(line);
  return (
    written.some((code) => !removed.includes(code)) ||
    removed.split('\n').some((line) => isCode(line) && lines.length > 1 && !added.includes(line))
  );
}

/** The ids, classes and data attributes that an edit took out of markup. */
export function lostHooks({ added, removed }: FileLines): string[] {
  const hooksIn = (text: string) =>
    [...text.matchAll(HOOK)].flatMap(([, attribute, names, data]) =>
      (names ?? data!).split(/\s+/).map((name) => ({ name, key: `${attribute} ${name}` })),
    );
  // An id that became a class is lost to whoever asks for the id.
  const kept = new Set(hooksIn(added).map(({ key }) => key));
  return hooksIn(removed).flatMap(({ name, key }) => (name && !kept.has(key) ? name : []));
}
