// Which of a project's code reads what a form sends.
import type { Codebase } from '../codebase.ts';
import { CODE } from '../languages.ts';

/** A library that is kept in the project uses most words, and knows nothing of its forms. */
const COPIED = /(?:^|\/)(?:vendor|third.party)\/|[.-]min\.js$/;
const COMMENT = /^\s*(?:#|\/\/).*/gm;
/** Markup in a script gives a field its name, and does not read it. */
export const NAMING = /(?<![\w-])name=["'](\w+)["']/g;

/** What Django, Flask, PHP and JavaScript call the two parts of a request. Rails has one name for both. */
const PARTS = {
  body: 'POST|REQUEST|request\\.form|\\bbody',
  query: 'GET|REQUEST|request\\.(?:args|values)|\\bquery|[sS]earchParams|\\bparams',
};

/** A file that takes the field from a part of a request. */
export function sureReaderOf(code: Codebase, name: string, part: keyof typeof PARTS = 'body') {
  const ways = [
    `(?:${PARTS[part]})(?:(?:\\[|\\.get\\w*\\()["']${name}["']|\\.${name}\\b)`,
    `params\\[:${name}\\]`,
    `["']${name}["'] (?:not )?in (?:request\\.)?(?:${PARTS[part]})`,
  ];
  return codeWith(code, new RegExp(ways.join('|')));
}

/** A file that uses the name in any way by which a field could be read. */
export function possibleReaderOf(code: Codebase, name: string): string | undefined {
  const ways = [
    `["':]${name}\\b(?![ [])`,
    // A method of that name is no field, and nor is a function's own variable.
    `\\.${name}\\b(?!\\(| =[^=])`,
    `^\\s*${name}\\s*(?::|= *[\\w.]*[A-Z]\\w*\\()`,
    `[{,(] ?${name}(?:[,:]| })`,
  ];
  return codeWith(code, new RegExp(ways.join('|'), 'm'), NAMING);
}

/** The first file of the project's own code that matches a pattern. */
export const codeWith = (code: Codebase, pattern: RegExp, ignored = COMMENT): string | undefined =>
  code
    .matching(CODE)
    .find((file) => !COPIED.test(file) && pattern.test(code.text(file).replace(ignored, '')));
