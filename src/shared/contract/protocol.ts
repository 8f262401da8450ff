// Apart from the schemas, so that a client can start without loading them.

/** Raised only by a change that would break clients of the previous protocol. */
export const PROTOCOL = 1;

export const MAX_MESSAGE_BYTES = 8 * 1024 * 1024;
