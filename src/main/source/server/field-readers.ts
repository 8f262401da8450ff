// Which of a project's code reads a field that a form sends.
import type { Codebase } from '../codebase.ts';
import { CODE } from '../languages.ts';

/** A library that is kept in the project uses most words, and knows nothing of its forms. */
const COPIED = /(?:^|\/)(?:vendor|third.party)\/|[.-]min\.js$/;
const COMMENT = /^\s*(?:#|\/\/).*/gm;
/** Markup in a script gives a field its name, and does not read it. */
const NAMING = /(?<![\w-])name=["']\w+["']/g;

/** A file that takes the field from a request's body. */
export const sureReaderOf = (code: Codebase, name: string): string | undefined =>
  fileWith(code, COMMENT, [
    `(?:POST|REQUEST|request\\.form)(?:\\[|\\.get\\w*\\()["']${name}["']`,
    `params\\[:${name}\\]`,
    `["']${name}["'] (?:not )?in request\\.`,
    `\\bbody\\.${name}\\b`,
  ]);

/** A file that uses the name in any way by which a field could be read. */
export const possibleReaderOf = (code: Codebase, name: string): string | undefined =>
  fileWith(code, NAMING, [
    `["':]${name}\\b(?![ [])`,
    // A method of that name is no field, and nor is a function's own variable.
    `\\.${name}\\b(?!\\(| =[^=])`,
    `^\\s*${name}\\s*(?::|= *[\\w.]*[A-Z]\\w*\\()`,
    `[{,(] ?${name}(?:[,:]| })`,
  ]);

function fileWith(code: Codebase, ignored: RegExp, ways: string[]): string | undefined {
  const read = new RegExp(ways.join('|'), 'm');
  return code
    .matching(CODE)
    .find((file) => !COPIED.test(file) && read.test(code.text(file).replace(ignored, '')));
}
