// What the files that are about to be edited hold, read from disk, which takes no server's time.
import { existsSync, statSync } from 'node:fs';
import type { PageResponse } from '../../capture/web/traffic/request.ts';
import { MEDIA } from '../../source/languages.ts';
import { bearsNameOf, contentOf, pathOf } from '../../source/served-files.ts';
import { attempt } from '../../system/attempt.ts';

export interface Original {
  existed: boolean;
  /** Of its bytes, which are kept only for a file that a server may give as it is. */
  digest?: string;
}

const PLAIN_FILE = /\.(?:html?|css|m?js|json|txt|md|csv|xml)$/i;

export function readOriginal(file: string): Omit<Original, 'digest'> & { body?: Buffer } {
  const body = contentOf(file);
  const plain = PLAIN_FILE.test(file) || MEDIA.test(file);
  return { existed: existsSync(file), body: plain ? body : undefined };
}

/** The edited file that the server gave as it is. Its answer before was what that file held. */
export const fileBehind = (
  { url, status, body }: PageResponse,
  edited: string[],
): string | undefined =>
  status === 200
    ? edited.find((file) => bearsNameOf(url, file) && contentOf(file)?.equals(body))
    : undefined;

/** Whether the edits created the HTML file of a page. `since` is when the recording began. */
export const addsFileOf = (
  url: string,
  edited: string[],
  originals: Map<string, Original>,
  since: number,
): boolean =>
  edited.some((file) => {
    if (!/\.html?$/i.test(file) || pathOf(url) === '/' || !bearsNameOf(url, file)) return false;
    const original = originals.get(file);
    // An edit through the shell comes with no warning.
    return original ? !original.existed : (attempt(() => statSync(file).birthtimeMs) ?? 0) >= since;
  });
