/** A failure whose message is one plain sentence, fit to show to the user or the agent. */
export class GlanceError extends Error {
  override name = 'GlanceError';
}

export function messageOf(error: unknown): string {
  // A connection that failed at each of a name's addresses has no message of its own.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors.at(-1));
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or SQLite error, such as `ENOENT`. */
export const codeOf = (error: unknown): string | undefined =>
  error instanceof Error && 'code' in error && typeof error.code === 'string'
    ? error.code
    : undefined;
