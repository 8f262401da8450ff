// What a server's handler does with a GET.
import type { Codebase } from '../codebase.ts';
import { type Callees, changesSomething, writes } from '../effects.ts';
import { isCatchAll, toServerPattern } from '../pattern.ts';
import type { DeclaredRoute } from '../route.ts';
import { allBlocks, type Block, stringsIn, withoutStrings } from './blocks.ts';

const METHOD = String.raw`(?:\bmethod|REQUEST_METHOD['"]\]|\bMethod)\s*`;
/** On a GET these are empty. */
const BODY = String.raw`request\.(?:POST|FILES|form)`;
const WORD = `["'][^"']+["']`;
/** The tests of a body that an empty one is sure to fail. One with a default, or with `!=`, may hold. */
const HAS_BODY = [
  String.raw`${BODY}(?:\[.*)?`,
  String.raw`${BODY}\.get(?:list)?\([^(),]*(?:, ?(?:None|False|''|""))?\)(?:\.strip\(\))?(?: ?== ?${WORD}| in [[(](?:${WORD},? ?)+[\])])?`,
  String.raw`\S+ in ${BODY}`,
  String.raw`len\(${BODY}\)(?: ?> ?0)?`,
].join('|');
const IS_POSTED = new RegExp(
  String.raw`${METHOD}(?:===?\s*(?:["']|http\.Method)(?:POST|PUT|PATCH|DELETE)|!==?\s*["']GET)|validate_on_submit\(|\brequest\.post\?|(?:^(?:el)?if\b| and)[ (]+(?:${HAS_BODY})[ )]*(?::| and )|isMethod\(["']post|\$_POST\b`,
  'i',
);
const IS_GOT = new RegExp(
  String.raw`^if\W+[\w$.]*(?:\[['"])?${METHOD}(?:===?\s*(?:["']|http\.Method)GET|!==?\s*(?:["']|http\.Method)POST)\W*$|^if request\.get\?$|^if (?:not ${BODY}(?:\.get(?:list)?\([^(),]*\))?|\S+ not in ${BODY}):$`,
  'i',
);
/** A condition that may hold for a GET, whatever else it says. */
const MAY_BE_GOT =
  /\b(?:or|not|is None)\b|\|\||!(?!=|empty)|(?<!!)\bempty\(|\$_POST\S*\s*(?:\?\?|!=)/;
const RENDERS =
  /\b(?:render(?:_template(?:_string)?|_to_response)?|TemplateResponse|HTMLResponse|view|Execute(?:Template)?|HTML)\s*\(/;
const SENDS_HTML =
  /(?:^return|\b(?:send|Response|html|end|Fprint\w*)\()[\s\w,(]*["'`]+\s*<[!a-z]|\b(?:send_?\w*file|send_from_directory|FileResponse|ServeFile)\(.*\.html["'`]/is;
/** A link with a secret in it is meant to be used once, and its page may submit itself. */
const HOLDS_SECRET = /[:<{]\w*(?:token|signed|secret)/i;

export const renders = (statement: string): boolean =>
  RENDERS.test(statement) || SENDS_HTML.test(statement);

/** The statements of a body that a GET can reach. */
export function statementsOnGet(body: Block[]): string[] {
  const statements: string[] = [];
  let skipsElse = false;
  for (const { text, children } of body) {
    if (skipsElse && /^(?:else|elif|elsif)/.test(text)) continue;
    const isPosted =
      /^(?:if|elif|elsif|else ?if)\b/.test(text) &&
      (IS_POSTED.test(text) || asksUnboundForm(text, statements)) &&
      !MAY_BE_GOT.test(withoutStrings(text));
    skipsElse = IS_GOT.test(text);
    if (isPosted) continue;
    // In Python, a block of one statement may stand on its header's line.
    const inline = /^(?:if|elif|else|for|with)\b[^:]*: (.+)/.exec(withoutStrings(text))?.[1];
    statements.push(text, ...(inline ? [inline] : []), ...statementsOnGet(children));
    if (skipsElse && /^return\b/.test(children.at(-1)?.text ?? '')) break;
  }
  return statements;
}

/** Django gives a form `request.POST or None`, and with no data it is never valid. Files count as data. */
function asksUnboundForm(condition: string, earlier: string[]): boolean {
  const name = /\b(\w+)\.is_valid\(\)/.exec(condition)?.[1];
  const made = earlier.filter((each) => name && each.startsWith(`${name} =`));
  const isUnbound = (each: string) =>
    /\((?:data=)?request\.POST or None/.test(each) && !/FILES(?! or None)/.test(each);
  return made.length > 0 && made.every(isUnbound);
}

/** Looks up the functions of some files by name. `header` has the name as its first group. */
export function calleesIn(files: Block[][], header: RegExp): Callees {
  const functions = Map.groupBy(files.flatMap(allBlocks), ({ text }) => header.exec(text)?.[1]);
  return (name) => (functions.get(name) ?? []).map(({ children }) => statementsOnGet(children));
}

export interface Handler {
  file: string;
  statements: string[];
  /** Those of each function to which it leaves its answer. */
  delegates?: string[][];
  /** What its decorators run before it. */
  wrapping?: string[];
  /** Its templates, where its framework chooses them. It then renders without saying so. */
  templates?: string[];
}

interface Mounting {
  path: string;
  declaredIn: string[];
  callees?: Callees;
}

/** A route is a page if its handler was found, renders, and changes nothing. */
export function serverRoute(
  code: Codebase,
  { path, declaredIn, callees }: Mounting,
  handler?: Handler,
): DeclaredRoute {
  const pattern = toServerPattern(path);
  if (!handler) return { pattern, isPage: false, own: [], wrappers: [], declaredIn };
  const { file, templates, delegates = [], wrapping = [] } = handler;
  const bodies = [handler.statements, ...delegates];
  const statements = bodies.flat();
  const rendering = statements.filter(renders);
  const names = [
    ...rendering.flatMap(
      (each) => stringsIn(each.slice(Math.max(0, each.search(RENDERS))))[0] ?? [],
    ),
    ...statements.flatMap(stringsIn).filter((name) => name.endsWith('.html')),
  ];
  const named = names.flatMap((name) => code.template(name, file) ?? []);
  // A template may also fill in a feed, or a part of some JSON.
  const isData =
    /\.(?!html?$|php$)[a-z]+$/.test(pattern) ||
    (named.length === 0 && /json/i.test(withoutStrings(statements.at(-1) ?? '')));
  const own = [...new Set([...(templates ?? []), ...named])];
  const isDrawn = templates !== undefined || (rendering.length > 0 && !isData);
  return {
    pattern,
    isPage:
      isDrawn &&
      !isCatchAll(pattern) &&
      !HOLDS_SECRET.test(path) &&
      !bodies.some((body) => changesSomething(body, callees)) &&
      !writes(wrapping, callees),
    // One handler may have several paths.
    template: [file, ...own, ...statements].join('\n'),
    own,
    wrappers: [],
    declaredIn: [...declaredIn, file],
  };
}
