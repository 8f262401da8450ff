// A long traceback is mostly its framework's frames. The app's own and the message are what count.
import { EXCEPTION, LOCATION } from './errors/patterns.ts';

/** The folders of packages and runtimes, in Python, JavaScript, Ruby, PHP, Go and Java. */
const LIBRARY =
  /[\\/](?:site-packages|dist-packages|node_modules|gems|vendor|pkg[\\/]mod|lib[\\/]python[\d.]*)[\\/]|<frozen |\bnode:|^at (?:javax?|jakarta|jdk|android|kotlinx?|org\.(?:springframework|apache))\./;
/** Python names the exception after its frames, the innermost of which comes last. */
const PYTHON_FRAME = /^File .{1,300}, line /;
const HEADING = /^Traceback \(most recent/;
/** Below a frame Python quotes its line, and marks the place in it. */
const QUOTED_LINES = 2;

const isFrame = (line: string) => PYTHON_FRAME.test(line) || LOCATION.test(line);
const isMessage = (line: string) => EXCEPTION.test(line) && !HEADING.test(line);
const isOwnFrame = (line: string) => isFrame(line) && !LIBRARY.test(line) && !isMessage(line);

/** At most `most` of the lines, in their order: first the messages and the app's own frames. */
export function cutTraceback(lines: string[], most: number): string[] {
  if (lines.length <= most) return lines;
  let frame = -Infinity;
  const ranks = lines.map((line, at) => {
    if (isMessage(line)) return 0;
    if (isFrame(line)) frame = at;
    const isQuoted = at - frame <= QUOTED_LINES && PYTHON_FRAME.test(lines[frame]!);
    if (at === frame || isQuoted) return LIBRARY.test(lines[frame]!) ? 3 : 1;
    return 2;
  });
  const isInnermostLast = lines.some((line) => PYTHON_FRAME.test(line));
  const order = (at: number) => (isInnermostLast && ranks[at] !== 2 ? -at : at);
  const kept = [...lines.keys()]
    .sort((a, b) => ranks[a]! - ranks[b]! || order(a) - order(b))
    .slice(0, most);
  return kept.sort((a, b) => a - b).map((at) => lines[at]!);
}

/** The exception and the app's innermost frame, if the lines have both. */
export function gistOfTraceback(lines: string[]): { message: string; frame?: string } | undefined {
  if (!lines.some(isFrame)) return undefined;
  const ordered = lines.some((line) => PYTHON_FRAME.test(line)) ? lines.toReversed() : lines;
  const messages = ordered.filter(isMessage);
  const message = messages.find((line) => /: \S/.test(line)) ?? messages[0];
  return message ? { message, frame: ordered.find(isOwnFrame) } : undefined;
}
