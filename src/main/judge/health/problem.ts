import { plain, quote } from '../../../shared/text.ts';
import { cutTraceback, gistOfTraceback } from './traceback.ts';

export interface Problem {
  verdict: 'ERROR_SCREEN' | 'BLANK';
  reason: string;
  error_text?: string;
  error_quoted?: true;
}

/** The reason goes into the agent's context, and the head of an error says what it is. */
const QUOTED_CHARACTERS = 240;
const QUOTED_FRAME = 120;
const MOST_LINES_READ = 3000;
/** Enough of a stack trace for the user to find its place. */
const KEPT = { lines: 40, characters: 300 };

/** An error screen. `message` goes into the reason; `detail` is kept for the user to read. */
export function errorScreen(what: string, message = '', detail = message): Problem {
  const text = cutTraceback(linesOf(detail), KEPT.lines).join('\n');
  const gist =
    plain(message).length > QUOTED_CHARACTERS ? gistOfTraceback(linesOf(message)) : undefined;
  const said = plain(gist?.message ?? message, QUOTED_CHARACTERS);
  // A path tells most by its end.
  const where = gist?.frame ? `, from ${quote(gist.frame.slice(-QUOTED_FRAME), QUOTED_FRAME)}` : '';
  return {
    verdict: 'ERROR_SCREEN',
    reason: said ? `${what}: ${quote(said, QUOTED_CHARACTERS)}${where}.` : `${what}.`,
    ...(text && { error_text: text }),
    ...(text && text === said && { error_quoted: true }),
  };
}

const linesOf = (text: string): string[] =>
  text.split('\n', MOST_LINES_READ).flatMap((line) => plain(line, KEPT.characters) || []);

export const blankScreen = (reason: string, exception?: string): Problem => ({
  verdict: 'BLANK',
  reason: exception ? `${reason} The page threw ${quote(exception, QUOTED_CHARACTERS)}.` : reason,
});
