import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { writeWhole } from '../store/disk.ts';

/** What `app.json` tells a client about the running app. */
export interface AppRecord {
  pid: number;
  socket: string;
  token: string;
  version: string;
  protocol: number;
  host: 'window' | 'headless';
}

const fileIn = (dataDir: string) => path.join(dataDir, 'app.json');

/** Undefined if there is none, or none that makes sense. */
export function readRecord(dataDir: string): AppRecord | undefined {
  try {
    const record = JSON.parse(readFileSync(fileIn(dataDir), 'utf8')) as AppRecord;
    const { pid, socket, token, version } = record;
    const named = [socket, token, version].every((value) => typeof value === 'string');
    // Node would take a bare number for a TCP port, and a pid below 1 for a process group.
    return named && path.isAbsolute(socket) && Number.isInteger(pid) && pid > 0
      ? record
      : undefined;
  } catch {
    return undefined;
  }
}

export const writeRecord = (dataDir: string, record: AppRecord): Promise<void> =>
  writeWhole(fileIn(dataDir), `${fileIn(dataDir)}.part`, Buffer.from(JSON.stringify(record)));

export const removeRecord = (dataDir: string): void => rmSync(fileIn(dataDir), { force: true });
