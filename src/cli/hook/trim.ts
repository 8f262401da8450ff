import { MAX_MESSAGE_BYTES } from '../../shared/contract/protocol.ts';

/** A character takes up to three bytes, and the rest of the request some more. */
const MAX_CHARACTERS = MAX_MESSAGE_BYTES / 4;
/** A command says what it made at the start or the end of its output. */
const KEPT_CHARACTERS = 32 * 1024;
/** Claude Code also lists every changed line of an edit. */
const MAX_ITEMS = 200;

/** A payload that fits one message. Results come whole, with any file or picture that they hold. */
export function trimmed(payload: Record<string, unknown>): Record<string, unknown> {
  const text = JSON.stringify(payload);
  if (text.length <= MAX_CHARACTERS) return payload;
  return JSON.parse(text, (_key, value: unknown) => {
    if (Array.isArray(value)) return value.slice(0, MAX_ITEMS) as unknown;
    if (typeof value !== 'string' || value.length <= 2 * KEPT_CHARACTERS) return value;
    // Codex names each file of a patch on such a line.
    const headers = value.slice(KEPT_CHARACTERS, -KEPT_CHARACTERS).match(/^\*\*\* .*/gm) ?? [];
    return [value.slice(0, KEPT_CHARACTERS), ...headers, value.slice(-KEPT_CHARACTERS)].join('\n');
  }) as Record<string, unknown>;
}
