// A snapshot that serves as a before lives in the store, as its image, its tree and its details.
import { access, readFile, writeFile } from 'node:fs/promises';
import type { Region } from '../../../shared/check.ts';
import type { Snapshot } from '../../imaging/snapshot.ts';
import type { StoredSnapshot } from '../../session/state.ts';
import type { ScratchFiles } from '../scratch-files.ts';
import type { Services } from '../services.ts';

export interface Before extends Snapshot {
  /** What moved by itself before the edit. */
  flicker: Region[];
}

export async function storeSnapshot(
  { store }: Services,
  scratch: ScratchFiles,
  { frame, signals, tree, flicker }: Before,
): Promise<StoredSnapshot> {
  const json = JSON.stringify({ signals, flicker });
  const files = [
    await scratch.png(frame),
    await scratch.file('json', (out) => writeFile(out, json)),
  ];
  const [image, details] = await Promise.all(files.map((file) => store.files.keep(file)));
  return {
    id: frame.id,
    image: image!,
    details: details!,
    tree: tree && (await store.files.keep(tree)),
  };
}

/** Nothing if its files are lost or damaged, which must not fail every check from then on. */
export async function loadSnapshot(
  { imaging, log }: Services,
  { id, image, details, tree }: StoredSnapshot,
): Promise<Before | undefined> {
  const frame = { id, path: image };
  const open = () => imaging.call('openFrame', { frame });
  try {
    // The first failure may be the worker's own.
    const [json] = await Promise.all([
      readFile(details, 'utf8'),
      access(image),
      open().catch(open),
    ]);
    return { ...(JSON.parse(json) as Pick<Before, 'signals' | 'flicker'>), frame, tree };
  } catch (error) {
    log('The baseline cannot be read', error);
    return undefined;
  }
}
