// A server that catches an exception may print it into a page that otherwise works, with status 200.
import type { PageSignals } from '../../../shared/signals.ts';
import { errorKey } from './console.ts';
import { EXCEPTION, LOCATION } from './errors/patterns.ts';
import { errorScreen, type Problem } from './problem.ts';

/** Python names the exception after its frames, and most others before. */
const LINES_AROUND = 40;
const WRAPPED_LINES = 3;
/** No message or frame needs more to be known, and the patterns stay quick on any line. */
const LONGEST_LINE = 300;
/** PHP prints these where they happen, with their file and line, and carries on. */
const PHP_WARNING = /^(?:Warning|Notice|Deprecated) ?: \S/;

/**
 * An exception that `before` did not show, beside a frame that names a file in the project's folder.
 * A sample in the docs, or the mock data of an error tracker, has no such path.
 */
export function findPrintedTrace(
  page: PageSignals,
  before: PageSignals | undefined,
  root: string,
): Problem | undefined {
  const lines = linesOf(page);
  const ownFrames = [...lines.keys()].filter((at) => isOwnFrame(lines, at, root));
  if (ownFrames.length === 0) return undefined;
  const known = new Set(before && linesOf(before).filter(isMessage).map(errorKey));
  for (const [at, message] of lines.entries()) {
    if (!isMessage(message) || known.has(errorKey(message))) continue;
    const reach = PHP_WARNING.test(message) ? WRAPPED_LINES : LINES_AROUND;
    const near = ownFrames.filter((frame) => Math.abs(frame - at) <= reach);
    if (near.length === 0) continue;
    const trace = lines.slice(Math.min(at, near[0]!), Math.max(at, near.at(-1)!) + 1);
    return errorScreen('The page shows a stack trace', message, trace.join('\n'));
  }
  return undefined;
}

/** A narrow page wraps a long path anywhere, so it may have begun in the lines above. */
function isOwnFrame(lines: string[], at: number, root: string): boolean {
  const path = (text: string) => text.replace(/\s/g, '').replaceAll('\\', '/');
  const unwrapped = lines.slice(Math.max(0, at - WRAPPED_LINES), at + 1).join('');
  return path(unwrapped).includes(`${path(root)}/`) && LOCATION.test(lines[at]!);
}

const linesOf = (page: PageSignals): string[] =>
  page.text.map(({ text }) => text.slice(0, LONGEST_LINE));

const isMessage = (line: string): boolean =>
  PHP_WARNING.test(line) || (EXCEPTION.test(line) && /: \S/.test(line));
