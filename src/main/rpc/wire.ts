import { MAX_MESSAGE_BYTES } from '../../shared/contract/protocol.ts';
import { GlanceError } from '../../shared/errors.ts';

/** JSON-RPC's own error codes, and two of Glance's. */
export const CODES = {
  parse: -32700,
  invalidRequest: -32600,
  unknownMethod: -32601,
  invalidParams: -32602,
  internal: -32603,
  refused: -32000,
  sendAgain: -32001,
} as const;

export const TOO_LARGE = `A message may be ${MAX_MESSAGE_BYTES / 1024 / 1024} MB at most.`;

export class RpcError extends GlanceError {
  readonly code: number;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }
}

/** The error for a request that never began, which a client may therefore send again. */
export const notRun = () =>
  new RpcError(CODES.sendAgain, 'Glance is closing and did not run this request; send it again.');

export const wasNotRun = (error: unknown): boolean =>
  error instanceof RpcError && error.code === CODES.sendAgain;

export const encode = (message: object): string =>
  `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;

// It drops a leading byte order mark.
const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Undefined for a blank line. */
export function decode(line: Buffer): Record<string, unknown> | undefined {
  let message: unknown;
  try {
    const text = utf8.decode(line);
    if (text.trim() === '') return undefined;
    message = JSON.parse(text);
  } catch {
    throw new RpcError(CODES.parse, 'The message is not JSON in UTF-8.');
  }
  if (typeof message === 'object' && message && !Array.isArray(message)) return { ...message };
  throw new RpcError(CODES.invalidRequest, 'A message must be one JSON object.');
}
