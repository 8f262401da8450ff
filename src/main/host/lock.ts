import { existsSync, truncateSync, writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { codeOf } from '../../shared/errors.ts';
import { explainDiskError, isDamage } from '../store/disk-errors.ts';
import { lockFileIn } from './holder.ts';

/** Without a short wait, two processes that try at the same instant would both fail. */
const CONTEST_MS = 50;

export interface Lock {
  /** False once the data folder has been deleted. */
  isIntact(): boolean;
  release(): void;
}

/** Takes a data folder, unless another has it. The system frees the lock however its holder ends. */
export function tryLock(dataDir: string): Lock | undefined {
  const file = lockFileIn(dataDir);
  let sqlite: Sqlite.Database | undefined;
  try {
    // Only if it is missing: closing a file drops every lock that this process has on it.
    if (!existsSync(file)) writeFileSync(file, '', { flag: 'a', mode: 0o600 });
    sqlite = new Sqlite(file, { timeout: CONTEST_MS });
    sqlite.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return { isIntact: () => existsSync(file), release: () => sqlite?.close() };
  } catch (error) {
    sqlite?.close();
    if (codeOf(error)?.startsWith('SQLITE_BUSY')) return undefined;
    if (!isDamage(error)) throw explainDiskError(error, dataDir);
    truncateSync(file);
    return tryLock(dataDir);
  }
}
