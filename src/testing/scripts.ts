import fs from 'node:fs';
import path from 'node:path';

/** Writes an executable shell script, and returns its path. */
export function writeScript(folder: string, name: string, body: string): string {
  fs.mkdirSync(folder, { recursive: true });
  const file = path.join(folder, name);
  fs.writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return file;
}
