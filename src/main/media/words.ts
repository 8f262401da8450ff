// Pure: how notes word numbers, lists and names.
import { basename } from 'node:path';
import { plain } from '../../shared/text.ts';

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const listed = (items: string[], most: number): string =>
  items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');

export const nameOf = (path: string): string => plain(basename(path), 120);
