// What the files that are about to be edited hold, read from disk, which takes no server's time.
import { existsSync, statSync } from 'node:fs';
import type { PageResponse } from '../../capture/web/traffic/request.ts';
import { digestOfStyles, isStyleBlock } from '../../frameworks/vite/modules.ts';
import { MEDIA } from '../../source/languages.ts';
import { bearsNameOf, contentOf, pathOf } from '../../source/served-files.ts';
import { attempt } from '../../system/attempt.ts';
import type { Login } from './login.ts';
import { storableBody } from './secrets.ts';

export interface Original {
  existed: boolean;
  /** Of its bytes, which are kept only for a file that a server may give as it is. */
  digest?: string;
  /** Of a component's style blocks, which may take longer to build than an edit can wait. */
  styles?: string;
}

const PLAIN_FILE = /\.(?:html?|css|m?js|json|txt|md|csv|xml)$/i;

export function readOriginal(file: string): Omit<Original, 'digest'> & { body?: Buffer } {
  const body = contentOf(file);
  const plain = PLAIN_FILE.test(file) || MEDIA.test(file);
  return {
    existed: existsSync(file),
    styles: digestOfStyles(file),
    body: plain ? body : undefined,
  };
}

/** Only what a web page is made of may go to disk. Any other file may be one that no server gives out, such as a key. */
export function mayBeStored(file: string, body: Buffer, login: Login): boolean {
  if (!MEDIA.test(file) && !/\.(?:html?|css)$/i.test(file)) return false;
  const kind = MEDIA.test(file) ? 'asset' : 'document';
  const headers = { 'content-type': 'text/html' };
  return storableBody({ url: '', kind, status: 200, at: 0, headers, body }, login) === body;
}

/** The edited file that the server gave as it is. Its answer before was what that file held. */
export const fileBehind = (
  { url, status, body }: PageResponse,
  edited: string[],
): string | undefined =>
  status === 200
    ? edited.find((file) => bearsNameOf(url, file) && contentOf(file)?.equals(body))
    : undefined;

/** Whether a URL is of a style block, and a file's edit left its own blocks as they were. */
export const sparesStyles = (url: string, file: string, { styles }: Original): boolean =>
  styles !== undefined &&
  isStyleBlock(url) &&
  bearsNameOf(url, file) &&
  styles === digestOfStyles(file);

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
