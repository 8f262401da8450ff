import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

/** An empty folder, removed when the test ends. Its name is short, since sockets go in it. */
export function tempFolder(): string {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'glance-')));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** A folder with these files, removed when the test ends. An object is written as JSON. */
export function makeFolder(files: Record<string, string | Buffer | object> = {}) {
  const root = tempFolder();
  const at = (name = '.') => path.resolve(root, name);
  const write = (name: string, content: string | Buffer | object) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    const isText = typeof content === 'string' || Buffer.isBuffer(content);
    fs.writeFileSync(at(name), isText ? content : JSON.stringify(content));
    return at(name);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return { root, at, write };
}

/** A package.json that depends on these packages. */
export const packageUsing = (...names: string[]) => ({
  dependencies: Object.fromEntries(names.map((name) => [name, '*'])),
});
