// Tells an id that is a word, such as a team's name, from the name of a handler that was not read.
import type { Codebase } from '../../source/codebase.ts';
import { CODE, TEMPLATE } from '../../source/languages.ts';

/** Neither can have put a link on a page. */
const OTHERS = /(?:^|\/)(?:tests?|spec|static|public|vendor)\/|\.min\.js$/;
const COMPUTED_LINK = /\bhref=["'][^"'<{]*(?:\{[{%]|<[%?])/;
/** A step of a path, or a part of a route's name as in `orders.clear` or `clear_orders_path`. */
const NAME = /(?<=[/.:'"`])[\w-]+(?=[/.:?'"`])|\w+(?=_(?:path|url)\b)/g;

const namesIn = (text: string): Set<string> =>
  new Set(
    text
      .toLowerCase()
      .match(NAME)
      ?.flatMap((name) => [name, ...name.split(/[_-]/)]),
  );

/** Whether a word in a link came from data: templates compute links, and no source spells it. */
export function isFromData(code: Codebase, word: string): boolean {
  const templates = code.matching(TEMPLATE);
  if (!templates.some((file) => COMPUTED_LINK.test(code.text(file)))) return false;
  const sources = [...templates, ...code.matching(CODE)].filter((file) => !OTHERS.test(file));
  const spellings = [word.toLowerCase(), word.toLowerCase().replaceAll('-', '_')];
  return !sources.some((file) => spellings.some((each) => code.read(file, namesIn).has(each)));
}
