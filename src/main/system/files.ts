// Reading files that are not ours, and that may be gone or closed to us at any moment.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { attempt } from './attempt.ts';

/** Larger than any manifest or source file that a person wrote. */
const MAX_BYTES = 4_000_000;

/** The names in a folder, or none if it cannot be read. */
export const namesIn = (folder: string): string[] => attempt(() => readdirSync(folder)) ?? [];

/** A file's text, as any editor saves it: UTF-8, or whatever its byte order mark says. */
export const readText = (file: string): string => legacyHookDecode(readFileSync(file));

/** A file's text. Empty if it cannot be read, or is a FIFO or a giant that would stall the app. */
export const readSmall = (file: string): string =>
  attempt(() => {
    const stats = statSync(file);
    return stats.isFile() && stats.size < MAX_BYTES ? readText(file) : '';
  }) ?? '';

/** When a file was last written or moved, if it is there. */
export const changedAt = (file: string): number | undefined =>
  attempt(() => {
    const stats = statSync(file);
    return stats.isFile() ? stats.ctimeMs : undefined;
  });
