// How errors are worded, loosely enough to survive OCR's slips in punctuation.

/** The first line of an exception, in JavaScript, Python, Java, Dart, Ruby, PHP, Go or .NET. */
export const EXCEPTION =
  /^\W{0,3}(\[[^\]]{1,40}\]:? ?)?((uncaught|unhandled|caught an|fatal|parse) (\(in promise\) )?(error|exception|rejection)?|exception in thread|panic:|traceback \(most recent|invariant violation|([\w$]+[.:\\]+){0,8}\w*(error|exception)( ?\[\w+\])?(:|$| at \/| in \w))/i;

const FILE = String.raw`\.(m?[jt]sx?|cjs|bundle|jsbundle|vue|svelte|java|kt|swift|mm?|dart|py|rb|erb|php|go|cs|rs|exs?|s?css|html)`;

/** A place in a source file. */
export const LOCATION = new RegExp(
  String.raw`\w${FILE}\b\S{0,60}?( ?[:(] ?| line |", line |:line )\d+|\w@\S*\d+:\d+|:\d+:\d+\)?$|on line \d+`,
  'i',
);

/** One frame of a stack trace. */
export const FRAME = new RegExp(
  String.raw`${LOCATION.source}|^at (new |async )?\S*([./(]| \()|^#\d+ +\S|^\d+ +\S+ +0x|^\w+${FILE}$`,
  'i',
);

/** A line of quoted source, with its number in a gutter. */
export const CODE_FRAME = /^[>›»]? ?\d{1,4} ?[|│]/;

/** A sentence written for a reader, as a docs page has and a stack trace has not. */
export function isProse(text: string): boolean {
  const words = text.split(' ');
  const ordinary = words.filter((word) => /^[A-Za-z][a-z']*[.,:;?]?$/.test(word));
  return ordinary.length >= 6 && ordinary.length >= words.length * 0.8 && !EXCEPTION.test(text);
}
