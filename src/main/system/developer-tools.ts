// Every Mac has a `git` and an `xcrun`. Until Apple's developer tools are installed they are stubs,
// and each call of one opens an install dialog.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { runForText } from './run.ts';

const STUBS = ['git', 'xcrun'];
const ASK_LIMIT_MS = 5000;
/** Someone who installs the tools need not restart Glance. */
const REMEMBER_MS = 60_000;

const installed = new LRUCache<string, Promise<boolean>>({ max: 8, ttl: REMEMBER_MS });

/** Whether `file` is one of those stubs with no tools behind it. */
export async function isEmptyStub(file: string): Promise<boolean> {
  if (!STUBS.includes(path.basename(file))) return false;
  // The stubs lie beside xcode-select, which answers without a dialog. Homebrew's git does not.
  const selector = path.join(path.dirname(file), 'xcode-select');
  if (!existsSync(selector)) return false;
  const answer = installed.get(selector) ?? namesAFolder(selector);
  installed.set(selector, answer, { noUpdateTTL: true });
  return !(await answer);
}

/** After a macOS upgrade it still names the tools that the upgrade removed. */
const namesAFolder = (selector: string): Promise<boolean> =>
  runForText(selector, ['-p'], { timeout: ASK_LIMIT_MS }).then(
    (folder) => existsSync(folder.trim()),
    () => false,
  );
