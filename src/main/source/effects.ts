// Whether code that answers a GET changes anything, in any language. In doubt, it does.
//
// The surest sign needs no vocabulary: a call whose result is thrown away is there for its effect,
// and so is an assignment into something that the code did not make itself.
import { withoutBrackets, withoutStrings } from './server/blocks.ts';

const anyOf = (words: string) => `(?:${words.trim().split(/\s+/).join('|')})`;

/** A call whose name begins so writes, even where its result is used. */
const WRITES = new RegExp(
  `^_*${anyOf(`
    save commit delete destroy remove insert upsert update create(?!_?(?:client|element|url|hash|ref|context|\\w+client))
    pop increment decrement toggle touch truncate unlink rmtree purge write put$ post$ patch$ send(?!_?(?:file|from|status))
    deliver notify publish enqueue perform delay charge refund cancel approve mark revoke reset clear
    log_?(?:in|out) sign_?(?:in|out) unsubscribe mutate \\w+_(?:or|and)_(?:create|update|delete|remove)
    bulk system popen`)}(?:_|!|$)`,
);
/** How a helper changes a list that is kept in memory. */
const GROWS = /\.(?:append|push|add|splice|shift)\(\)$/;
const SQL_WRITE =
  /["'`]\s*(?:insert\s+(?:or \w+ )?into|replace\s+into|update\s+\S+\s+set|delete\s+from|(?:drop|truncate|alter)\s+table)\b/i;
/** A request to another server, which is no GET. */
const HTTP_WRITE = /\bmethod["']?\s*(?::|=>?)\s*["':](?:post|put|patch|delete)\b/i;
/** A call whose name begins so reads, checks or answers, even where its result is thrown away. */
const HARMLESS = new RegExp(
  `^_*${anyOf(`
    get find load require include ensure assert authori[sz]e authenticate validate abort render redirect
    respond bind check_(?:perm|access)\\w* execute_template not_found fresh_when expires_in for_each
    session_start ini_set error_reporting date_default ob_start var_dump set_(?:attribute|charset|fetch_mode)
    mysqli (?:view|next|f?print(?:f|ln)?|puts|u?sort|reverse|each|map|header|exit|die|define|extract|super)$`)}(?:_|$)`,
);
/** These are harmless on a database or a mutex, whose SQL is read apart, but not on a ticket or a user. */
const PLUMBING =
  /(?:^|[\W_])(?:conn\w*|db|pdo|mysqli|cur|cursor|c|stmt|statement|rows?|result|mu|mutex)(?:\(\))?(?:\.|->)(?:execute|query|prepare|fetch|close|scan|r?lock|r?unlock)\(\)$/i;
/** What only sends a query or a promise on its way. The call before it says what is done. */
const CHAINED = /(?:\.(?:then|catch|finally|exec|populate|lean|sort|limit)\(\))+$/;
/** A call whose name begins so is made for its result. */
const ASKS = new RegExp(
  `^_*${anyOf('is has can may count exists? any all len isset empty in filter first')}(?:_|$)`,
);
const reads = (name: string): boolean =>
  [HARMLESS, ASKS].some((kind) => kind.test(plainName(name)));
/** What is written to these lasts for one request. */
const OF_THE_REQUEST = new RegExp(
  `^[$@]?${anyOf(`
    res response resp reply w ctx context kwargs locals g form format headers console log logger logging
    flash messages view http req(?!\\.session) request(?!\\.(?:session|user)) self\\.(?:object|object_list|request|kwargs)$`)}\\b`,
);
const KEYWORD = new RegExp(
  `^${anyOf(`
    return if elif elsif else elseif unless for foreach while with try except catch finally rescue ensure begin
    case when switch match default break continue pass raise throw end endif endforeach endwhile echo import from
    const let var def function func class use global yield defer new nil true false`)}$`,
);
const SUBJECT =
  /^(?:await |void |go )?([\w$@\\]+!?(?:\(\)|\[\]|(?:[&?]?\.|->|::)[\w$]+[!?]?)*)\s*(.*)/s;
/** A value that the code makes itself, so that filling it in changes nothing else. */
const FRESH =
  /^(?:[[{("'\d]|new |(?:dict|list|set|array|defaultdict|Counter|make|sorted|super)\(|[\w.:]*(?:Form\(|\.new\b|\.build\b|\.copy\(|\.dup\b))/;
/** A record from a database, which changes only when it is saved. So it is with all of PHP's and Rails' variables. */
const LOADED = /^await |\.objects\.|\.query\b|\bget_object_or_404\(/;
const SHORT_LIVED = /^(?:\$(?!_SESSION)|@(?!@))/;
/** Every page with a form may put one in the session. */
const FORM_TOKEN = /^[^=]*[cx]srf/i;
const MAX_DEPTH = 2;

/** Gives the statements of the project's functions of a name. */
export type Callees = (name: string) => string[][];

/** `statements` are those that a GET runs, each as it is written. */
export function changesSomething(
  statements: string[],
  callees: Callees = () => [],
  depth = 0,
): boolean {
  const redirects = statements.some((each) => /redirect/i.test(withoutStrings(each)));
  const fresh = namesGiven(statements, FRESH);
  const isForEffect = (statement: string) => {
    const [, subject = '', rest = ''] = SUBJECT.exec(withoutBrackets(statement)) ?? [];
    // `if order.ship(): redirect` acts in its condition.
    if (/^(?:el)?s?if$|^if\(/.test(subject)) return redirects && actsInCondition(statement);
    if (KEYWORD.test(subject.replace(/[([].*/, '')) || /^(?:[,:]|[-+*/|&?.]{0,2}=)/.test(rest))
      return false;
    if (!/^\w|\(\)|\./.test(subject) || subject.endsWith('?') || isOwn(subject, fresh))
      return false;
    const call = /\(\)\./.test(subject) ? subject.replace(CHAINED, '') : subject;
    const name = /([\w$]+)!?(?:\(\)|\[\])*$/.exec(call)?.[1] ?? '';
    if (HARMLESS.test(plainName(name)) || PLUMBING.test(call)) return false;
    // A helper of the project's own is judged by what it does.
    const isHelper = depth < MAX_DEPTH && /^(?:\$this->|self\.|this\.)?\w+(?:\(\))?$/.test(call);
    const bodies = isHelper ? callees(name).filter((body) => body.length > 0) : [];
    return bodies.length === 0 || bodies.some((body) => changesSomething(body, callees, depth + 1));
  };
  return statements.some(isForEffect) || writes(statements, callees);
}

/** The narrower test, for the functions that a handler calls: only what plainly writes counts. */
export function writes(statements: string[], callees: Callees = () => [], depth = 0): boolean {
  const [fresh, loaded] = [namesGiven(statements, FRESH), namesGiven(statements, LOADED)];
  return statements.some((statement) => {
    if (SQL_WRITE.test(statement) || HTTP_WRITE.test(statement)) return true;
    const flat = withoutBrackets(statement);
    const [, subject = '', rest = ''] = SUBJECT.exec(flat.replace(/^del (.*)/, '$1 = 0')) ?? [];
    const isAssigned = /^(?:[-+*/|&?.]{0,2}=(?![=>~])|\+\+|--|<<)/.test(rest);
    const lasts =
      !isOwn(subject, fresh) &&
      !isOwn(subject, loaded) &&
      !SHORT_LIVED.test(subject) &&
      !FORM_TOKEN.test(statement);
    if (isAssigned && /\.|->|\[/.test(subject) && lasts) return true;
    if (/^(?:global|unset)\b/.test(flat)) return true;
    if (depth > 0 && GROWS.test(subject) && lasts) return true;
    return callsIn(statement).some(({ owner, name }) => {
      if (owner && isOwn(owner, fresh) && !/^(?:save|commit|log|sign)/.test(name)) return false;
      // With a capital and no owner, it makes an object, as `LoginForm()` does.
      if (!owner && /^[A-Z]/.test(name)) return false;
      if (WRITES.test(plainName(name))) return true;
      if (name.endsWith('!')) return !reads(name.slice(0, -1));
      // `getNewDraft` may save one. A bare `get` is more likely a library's than the project's.
      if (depth >= MAX_DEPTH || (reads(name) && !/[a-z]_[a-z]/.test(plainName(name)))) return false;
      return callees(name).some((inner) => writes(inner, callees, depth + 1));
    });
  });
}

function actsInCondition(statement: string): boolean {
  return callsIn(statement.replace(/^\w+/, '')).some(
    ({ owner, name }) => !isOwn(owner, new Set()) && !reads(name),
  );
}

const isOwn = (subject: string, fresh: Set<string>): boolean =>
  OF_THE_REQUEST.test(subject) || fresh.has(/^[\w$@]*/.exec(subject)![0]);

/** The variables that are given a certain kind of value. */
function namesGiven(statements: string[], kind: RegExp): Set<string> {
  const names = statements.flatMap((statement) => {
    const [, list, value = ''] =
      /^(?:(?:const|let|var) )?([\w$@]+(?:, \w+)*|[[{][^=]*[\]}])(?::[^=]+?)?\s*:?=\s*(.*)/s.exec(
        statement,
      ) ?? [];
    return list && kind.test(value) ? (list.match(/[\w$@]+/g) ?? []) : [];
  });
  return new Set(names);
}

/** The calls in a statement. Ruby needs no brackets for those that matter most. */
function callsIn(statement: string): Array<{ owner: string; name: string }> {
  const calls = withoutStrings(statement).matchAll(
    /(?<![\w$@])((?:[\w$@]+(?:[&?]?\.|->|::))*)(\w+!(?!=)|\w+(?=\()|(?<=\.)(?:save|destroy|delete|touch|deliver|update|increment)(?:_all|_now|_later)?\b(?![.:?]))/g,
  );
  return Array.from(calls, ([, owner, name]) => ({ owner: owner!, name: name! }));
}

const plainName = (name: string): string => name.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase();
