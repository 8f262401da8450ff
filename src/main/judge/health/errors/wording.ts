// How errors are worded, loosely enough to survive OCR's slips in punctuation.

const anyOf = (patterns: RegExp[], flags = '') =>
  new RegExp(patterns.map(({ source }) => source).join('|'), flags);

/** The first line of an exception, in JavaScript, Python, Java, Dart, Ruby, PHP, Go or .NET. */
export const EXCEPTION = anyOf([
  /^\W{0,3}(\[[^\]]{1,40}\]:? ?)?([\w$]+[.:\\] ?){0,8}\w*(Error|Exception)( ?\[\w+\])?( ?:|$| at \/| in \w)/,
  /^\W{0,3}(Uncaught|Unhandled|Caught an|Fatal|Parse) (\(in promise\) )?\w*([Ee]rror|[Ee]xception|[Rr]ejection)/,
  /^(FATAL EXCEPTION|Exception in thread|panic:|Traceback \(most recent|Invariant Violation)/,
]);

/** A fault in the program, which no app shows on purpose, unlike "Error: wrong password". */
export const PROGRAMMING_ERROR = anyOf([
  /\b(Type|Reference|Syntax|Range|Name|Attribute|Key|NoSuchMethod|LateInitialization) ?Error: \S/,
  /\bNull(Pointer|Reference)Exception\b|^Invariant Violation:|^(Fatal|Parse) error: /,
  /\bCannot read propert(y|ies) .{0,40}of (undefined|null)|\bundefined is not an? (object|function)/,
]);

const FILE = String.raw`\. ?(m?[jt]sx?|cjs|(js)?bundle|vue|svelte|java|kt|swift|mm?|dart|py|e?rb|php|go|cs|rs|s?css|html)`;

/** A place in a source file. */
export const LOCATION = anyOf(
  [
    new RegExp(String.raw`\w${FILE}\b\S{0,60}?( ?[:(] ?|\W{1,3}(on )?line )\d`),
    /\w@\S{0,80}\d:\d|[a-z>]:\d+:\d+\)?$/,
  ],
  'i',
);

/** A frame of a stack trace that nothing else looks like. */
export const CALL = anyOf([
  /^at (new |async )?\S*([./(]| ?\()/,
  /^[a-z]+(\. ?[\w$]+){3,} ?\([A-Z]/,
  /^#\d+ +\S.*\(|^\d+ +\S+ +0x|^\S+@\S*\d:\d|^File .{1,200}, line \d/,
  /\((package: ?\w+\/|dart: ?[a-z]+[-/])/,
]);

/** Any frame, down to a bare file name. */
export const FRAME = anyOf([CALL, LOCATION, new RegExp(String.raw`^\w+${FILE}$`)], 'i');

export const CALL_STACK = /^(Call|Component) Stack\b/;

/** A line of quoted source, with its number in a gutter. */
export const CODE_FRAME = /^[|>›» ]{0,4}\d{1,4} ?[|│]/;

/** Enough of a hint, at the head of a plain page, to read the rest. */
export const ALARM =
  /error|exception|problem|went wrong|failed|traceback|panic|bad gateway|^at |\.dart\b/i;

/** A sentence written for a reader, as a docs page has and a stack trace has not. */
export function isProse(text: string): boolean {
  const words = text.split(' ');
  const ordinary = words.filter((word) => /^[A-Za-z][a-z']*[.,:;?]?$/.test(word));
  return ordinary.length >= 5 && ordinary.length >= words.length * 0.75 && !EXCEPTION.test(text);
}
