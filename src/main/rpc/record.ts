import { readFileSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { writeWhole } from '../store/disk.ts';
import { attempt } from '../system/attempt.ts';
import { folderServedAt } from './listener.ts';

/** What `app.json` tells a client about the running app. */
export interface AppRecord {
  pid: number;
  socket: string;
  token: string;
  version: string;
  /** Missing from the records of 0.1.0. */
  build?: string;
  protocol: number;
  host: 'window' | 'headless';
  /** Missing from the earliest records. */
  data_dir?: string;
}

const fileIn = (dataDir: string) => path.join(dataDir, 'app.json');

/** Undefined if there is none, none that makes sense, or only a copy of another folder's. */
export function readRecord(dataDir: string): AppRecord | undefined {
  try {
    const record = JSON.parse(readFileSync(fileIn(dataDir), 'utf8')) as AppRecord;
    const { pid, socket, token, version, build = '' } = record;
    const named = [socket, token, version, build].every((value) => typeof value === 'string');
    // Node would take a bare number for a TCP port, and a pid below 1 for a process group.
    const sound = named && path.isAbsolute(socket) && Number.isInteger(pid) && pid > 0;
    return sound && !isCopy(record, dataDir) ? record : undefined;
  } catch {
    return undefined;
  }
}

/** Cloning a Hermes profile copies its data folder, with a record that leads to the original's app. */
function isCopy({ data_dir, socket }: AppRecord, dataDir: string): boolean {
  const served = data_dir ?? folderServedAt(socket) ?? dataDir;
  const [theirs, ours] = [attempt(() => statSync(served)), statSync(dataDir)];
  return !!theirs && (theirs.ino !== ours.ino || theirs.dev !== ours.dev);
}

export const writeRecord = (dataDir: string, record: AppRecord): Promise<void> =>
  writeWhole(fileIn(dataDir), `${fileIn(dataDir)}.part`, Buffer.from(JSON.stringify(record)));

export const removeRecord = (dataDir: string): void => rmSync(fileIn(dataDir), { force: true });
