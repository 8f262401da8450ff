// Control and bidirectional characters can rewrite a terminal or disguise what a line says.
const UNPRINTABLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Text that cannot drive a terminal, and is otherwise as it was. */
export const printable = (text: string): string => text.replace(UNPRINTABLE, ' ');

/** Untrusted text as one harmless line: it can neither drive a terminal nor form a `MEDIA:` line. */
export function plain(text: string, limit = Infinity): string {
  const line = text
    .replace(/\s+/g, ' ')
    .replace(UNPRINTABLE, '')
    .replace(/(media):/gi, '$1 :')
    .trim();
  const characters = [...line];
  return characters.length > limit ? `${characters.slice(0, limit - 1).join('')}…` : line;
}

/** Untrusted text, capped and in quotes that it cannot close. */
export const quote = (text: string, limit = 80): string =>
  `"${plain(text, limit).replaceAll('"', "'")}"`;

/** Text in which no URL has a user name or a password. */
export const withoutCredentials = (text: string): string =>
  text.replace(/(:\/\/)[^\s/?#]*@/g, '$1');

/** Such as `1 file` or `3 files`. */
export const count = (n: number, noun: string, plural = `${noun}s`): string =>
  `${n} ${n === 1 ? noun : plural}`;

/** Text as the content or a quoted attribute of HTML or SVG. */
export const escapeMarkup = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

export const megabytes = (bytes: number): string => `${(bytes / 1024 ** 2).toFixed(1)} MB`;

/** A warning in full. */
export const withAdvice = ({ text, advice }: { text: string; advice?: string }): string =>
  advice ? `${text} (${advice})` : text;
