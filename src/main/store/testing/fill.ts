// Run as a program on a disk with little room: adds entries until it fails.
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { checkEntry } from '../../../testing/entries.ts';
import { Events } from '../../events.ts';
import { openStore } from '../index.ts';

const [dataDir, elsewhere] = process.argv.slice(2);
const store = openStore(dataDir, new Events(), () => {});
const acknowledged: string[] = [];
try {
  for (;;) {
    const source = path.join(elsewhere, 'shot.png');
    writeFileSync(source, randomBytes(1000));
    const entry = checkEntry({ thumbnail: await store.files.keep(source) });
    store.entries.add(entry);
    acknowledged.unshift(entry.id);
  }
} catch (error) {
  console.log(JSON.stringify({ acknowledged, error: String(error) }));
}
