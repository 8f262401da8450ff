// The forms of exceptions, stack frames and logs. OCR may put a space after any dot or colon.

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
  /\((package: ?\w+\/|dart: ?[a-z]+[-/]|Native Method|Unknown Source)/,
]);

/** Any frame, down to a bare file name. */
export const FRAME = anyOf([CALL, LOCATION, new RegExp(String.raw`^\w+${FILE}$`)], 'i');

/** Where a native frame is in memory. A wallet's address or a hash is longer. */
export const ADDRESS = /\b0x[\da-f]{8,16}\b/;

/**
 * A name from code that is alone on its line, as frames are when they wrap or have no place. OCR
 * can lose its capitals, but few words have 16 letters.
 */
export const SYMBOL = /^(?=\S*([a-z][A-Z]|_|\w\.\w+\.\w|\w{16}))[\w$.<>]+( \+ \d+)?\W*$/;

/** A line of a log, which opens with its time or its level. */
export const LOG_ENTRY =
  /^\W*([\d/-]+[ T])?\d\d?:\d\d:\d\d|^\W*(TRACE|DEBUG|INFO|WARN)\b|^[VDIWE]\/\w/;

/** A line of quoted source, with its number in a gutter. */
export const CODE_FRAME = /^[|>›» ]{0,4}\d{1,4} ?[|│]/;

/** Enough of a hint, at the head of a plain page, to read the rest. */
export const ALARM =
  /error|exception|problem|went wrong|failed|traceback|panic|bad gateway|^at |\.dart\b/i;

/** A sentence written for a reader, as a docs page has and a stack trace has not. */
export function isProse({ text }: { text: string }): boolean {
  const words = text.split(' ');
  const ordinary = words.filter((word) => /^[A-Za-z][a-z']*[.,:;?]?$/.test(word));
  return ordinary.length >= 5 && ordinary.length >= words.length * 0.75 && !EXCEPTION.test(text);
}
