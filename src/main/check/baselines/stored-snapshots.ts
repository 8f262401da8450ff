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

/** What a stored snapshot holds besides its picture and its tree. */
export const readDetails = async ({ details }: StoredSnapshot) =>
  JSON.parse(await readFile(details, 'utf8')) as Pick<Before, 'signals' | 'flicker'>;

/** Nothing if its files are lost or damaged, which must not fail every check from then on. */
export async function loadSnapshot(
  { imaging, log }: Services,
  stored: StoredSnapshot,
): Promise<Before | undefined> {
  const { id, image, tree } = stored;
  const frame = { id, path: image };
  const open = () => imaging.call('openFrame', { frame });
  try {
    // The first failure may be the worker's own.
    const [details] = await Promise.all([readDetails(stored), access(image), open().catch(open)]);
    return { ...details, frame, tree };
  } catch (error) {
    log('The baseline cannot be read', error);
    return undefined;
  }
}
