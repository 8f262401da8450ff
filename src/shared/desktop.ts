// The bridge between the window and the main process. It imports types alone, so that neither the
// preload nor the renderer has to carry the schemas.
import type { z } from 'zod';
import type { Command } from './commands.ts';
import type { windowMethods } from './contract/desktop.ts';
import type { AppEvent } from './contract/events.ts';
import type { EntryFile } from './entry-files.ts';

export const CALL_CHANNEL = 'glance:call';
export const EVENT_CHANNEL = 'glance:event';

export const SCHEME = 'glance';
export const ORIGIN = `${SCHEME}://app`;

/** The window names a file by its entry and the key of its view, never by its path. */
export const entryUrl = (id: string, file: EntryFile, view?: string): string =>
  `${ORIGIN}/entries/${encodeURIComponent(id)}/${file}` +
  (view ? `?view=${encodeURIComponent(view)}` : '');

/** Whether an id is a turn's and not an entry's. */
export const isTurnId = (id: string): boolean => id.startsWith('turn-');

export type WindowMethod = keyof typeof windowMethods;
export type WindowRequest<M extends WindowMethod> = z.input<(typeof windowMethods)[M]['request']>;
export type WindowResponse<M extends WindowMethod> = z.output<
  (typeof windowMethods)[M]['response']
>;

export type WindowEvent =
  | AppEvent
  /** Chosen from a menu. */
  | { type: 'command'; command: Command }
  /** Chosen from the tray or a notification. */
  | { type: 'open'; id: string };

/** Electron rewords an error that crosses IPC, so a failure crosses as a value. */
export type Reply = { value: unknown } | { error: string };

/** `window.glance`. */
export interface Bridge {
  call<M extends WindowMethod>(method: M, request: WindowRequest<M>): Promise<WindowResponse<M>>;
  /** Returns the function that unsubscribes. */
  subscribe(listener: (event: WindowEvent) => void): () => void;
  /** Empty for a file that is not on disk. */
  pathOf(file: File): string;
}
