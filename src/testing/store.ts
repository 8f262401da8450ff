import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { Events } from '../main/events.ts';
import { openStore, type Store } from '../main/store/index.ts';
import type { AppEvent } from '../shared/contract/events.ts';
import { tempFolder } from './folder.ts';

/** A store that is closed when the test ends, with what it announced and logged. */
export function testStore(dataDir = tempFolder()) {
  const events = new Events();
  const heard: AppEvent[] = [];
  const logged: string[] = [];
  events.subscribe((event) => heard.push(event));
  const store = openStore(dataDir, events, (what) => logged.push(what));
  onTestFinished(() => store.close());
  return { store, dataDir, events, heard, logged };
}

/** Stores `content` as if it were an image. */
export async function keepImage(store: Store, content: string | Buffer): Promise<string> {
  const file = store.files.scratch('png');
  writeFileSync(file, content);
  return store.files.keep(file).finally(() => rmSync(file));
}

export const filesUnder = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name))
    .sort();
