import { readFile } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import sharp, { type Sharp } from 'sharp';
import type { Tree } from '../../../../shared/tree.ts';
import type { Pixels, Screen } from '../../../judge/types.ts';
import { type Cover, coversOf, type Frame, type Snapshot } from '../../snapshot.ts';
import { readText } from '../ocr/index.ts';
import { findCovers, hideCovered, uncovered } from './covers.ts';
import { decode, type Decoded } from './decode.ts';

/** About ten phone frames: a few sessions' baselines, and the frames of the check at hand. */
const CACHE_BYTES = 128 * 2 ** 20;
const CACHE_FRAMES = 24;

// libvips would keep a second copy of what is cached here.
sharp.cache(false);

const cache = new LRUCache<string, Decoded>({
  max: CACHE_FRAMES,
  maxSize: CACHE_BYTES,
  sizeCalculation: ({ pixels }) => pixels.data.length,
});
const decoding = new Map<string, Promise<Decoded>>();

/** The frame's pixels, decoded once however many ask at a time. */
export async function loadFrame(frame: Frame): Promise<Decoded> {
  // The same bytes are another picture when read as rows of another width.
  const key = `${frame.id} ${frame.raw?.width}`;
  const known = cache.get(key) ?? decoding.get(key);
  if (known) return known;
  const pending = decode(frame);
  decoding.set(key, pending);
  try {
    const decoded = await pending;
    cache.set(key, decoded);
    return decoded;
  } finally {
    decoding.delete(key);
  }
}

/** `later` is the frame that it is to be compared with, whose secrets are not covered yet. */
export async function loadScreen(snapshot: Snapshot, later?: Frame): Promise<Screen> {
  const [{ pixels: stored, lossy }, tree] = await Promise.all([
    loadFrame(snapshot.frame),
    snapshot.tree === undefined ? undefined : loadTree(snapshot.tree),
  ]);
  const covers = coversOf(snapshot);
  const pixels =
    later && covers?.length ? uncovered(stored, covers, (await loadFrame(later)).pixels) : stored;
  let found: Promise<Cover[]> | undefined;
  const read: Screen['read'] = async (box) => {
    const hidden = covers ?? (await (found ??= findCovers({ pixels, tree })));
    return hideCovered(await readText(pixels, box), hidden, pixels);
  };
  return { pixels, signals: snapshot.signals, tree, lossy, read };
}

const loadTree = async (path: string) => JSON.parse(await readFile(path, 'utf8')) as Tree;

export const imageOf = ({ data, width, height }: Pixels): Sharp =>
  sharp(data, { raw: { width, height, channels: 4 } });
