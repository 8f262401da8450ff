import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const cache = path.join(root, '.cache');
export const windows = process.platform === 'win32';

/** Runs a command in view of the user, and throws if it fails. */
export function run(command, args, options = {}) {
  const shell = windows && command === 'npm';
  const result = spawnSync(command, args, { cwd: root, stdio: 'inherit', shell, ...options });
  if (result.status === 0) return result.stdout?.toString();
  const cause = result.error?.message ?? `exit code ${result.status}`;
  throw new Error(`"${[command, ...args].join(' ')}" failed (${cause}).`);
}

export const succeeds = (command, args, options = {}) =>
  spawnSync(command, args, { cwd: root, stdio: 'ignore', ...options }).status === 0;

export const onPath = (name) =>
  (process.env.PATH ?? '')
    .split(path.delimiter)
    .some((folder) => fs.existsSync(path.join(folder, windows ? `${name}.exe` : name)));

/** Does the work unless `stamp` says that it was done for these very input files. */
export function whenChanged(stamp, inputs, work) {
  const digest = () => {
    const hash = createHash('sha256');
    for (const file of inputs) hash.update(file).update(fs.readFileSync(path.resolve(root, file)));
    return hash.digest('hex');
  };
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === digest()) return;
  // Work that fails half way must not leave the old stamp to vouch for it.
  fs.rmSync(stamp, { force: true });
  work();
  fs.writeFileSync(stamp, digest());
}
