import path from 'node:path';
import { pathOf, slashed } from '../../source/served-files.ts';
import type { Responses } from './responses.ts';

/** Tells whether a recording shows a file to be sent to the browser, by itself or in a bundle. */
export function isSent(responses: Responses, root: string): (file: string) => boolean {
  const known = new Map<string, { among: number; sent: boolean }>();
  const search = (file: string) => {
    const scripts = [...responses.entries].filter(
      ([, { kind, status }]) => status === 200 && (kind === 'script' || kind === 'data'),
    );
    const module = `"./${slashed(path.relative(root, file))}"`;
    return (
      scripts.some(([, { url }]) => slashed(file).endsWith(pathOf(url).replace(/.*\/@fs/, ''))) ||
      scripts.some(
        ([key, { kind }]) => kind === 'script' && responses.get(key)?.body.includes(module),
      )
    );
  };
  return (file) => {
    const last = known.get(file);
    // A search reads every script, so a "no" stands until the recording has doubled.
    if (last && (last.sent || responses.entries.size <= last.among * 2)) return last.sent;
    const sent = search(file);
    known.set(file, { among: responses.entries.size, sent });
    return sent;
  };
}
