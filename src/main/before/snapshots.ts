// A snapshot that serves as a before lives in the store, as its image, its tree and its details.
import { access, readFile, writeFile } from 'node:fs/promises';
import type { Imaging } from '../imaging/client.ts';
import type { ScratchFiles } from '../imaging/scratch-files.ts';
import type { Log } from '../system/log.ts';
import type { StoredSnapshot } from './baseline.ts';
import type { Before } from './source.ts';

export async function storeSnapshot(
  { store }: { store: { files: { keep(file: string): Promise<string> } } },
  scratch: ScratchFiles,
  before: Before,
): Promise<StoredSnapshot> {
  const { flicker, inputs } = before;
  const { frame, signals, tree, covers } = await scratch.covered(before, flicker);
  const json = JSON.stringify({ signals, flicker, inputs, covers });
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
const readDetails = async ({ details }: StoredSnapshot) =>
  JSON.parse(await readFile(details, 'utf8')) as Omit<Before, 'frame' | 'tree'>;

/** Nothing if its files are lost or damaged, which must not fail every check from then on. */
export async function loadSnapshot(
  { imaging, log }: { imaging: Imaging; log: Log },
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
