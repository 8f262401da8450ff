import { plain, quote } from '../../../shared/text.ts';

export interface Problem {
  verdict: 'ERROR_SCREEN' | 'BLANK';
  reason: string;
  error_text?: string;
  error_quoted?: true;
}

/** The reason goes into the agent's context, and the head of an error says what it is. */
const QUOTED_CHARACTERS = 240;
/** Enough of a stack trace for the user to find its place. */
const KEPT = { lines: 40, characters: 300 };

/** An error screen. `message` goes into the reason; `detail` is kept for the user to read. */
export function errorScreen(what: string, message = '', detail = message): Problem {
  const lines = detail.split('\n', KEPT.lines).map((line) => plain(line, KEPT.characters));
  const text = lines.filter(Boolean).join('\n');
  return {
    verdict: 'ERROR_SCREEN',
    reason: plain(message) ? `${what}: ${quote(message, QUOTED_CHARACTERS)}.` : `${what}.`,
    ...(text && { error_text: text }),
    ...(text && text === plain(message, QUOTED_CHARACTERS) && { error_quoted: true }),
  };
}

export const blankScreen = (reason: string, exception?: string): Problem => ({
  verdict: 'BLANK',
  reason: exception ? `${reason} The page threw ${quote(exception, QUOTED_CHARACTERS)}.` : reason,
});
