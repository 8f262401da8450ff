// Gives a phone's frame its tree. A dump takes seconds, so the frames around it must show one screen.
import { writeFile } from 'node:fs/promises';
import { messageOf } from '../../../shared/errors.ts';
import { toTree } from '../../capture/phone/elements.ts';
import type { Looks } from '../../capture/phone/phone.ts';
import type { Snapshot } from '../../imaging/snapshot.ts';
import { mapStrings, withoutSecrets } from '../../system/secrets.ts';
import { type Camera, matches, withDevice } from '../camera.ts';

/** A caret blinks, so one frame that differs does not show that the screen has moved on. */
const CONFIRMING_FRAMES = 3;

/** With no tree to be had, the snapshot comes back as it is, and is judged by its pixels. */
export async function withTree<T extends Snapshot>(camera: Camera, seen: T): Promise<T> {
  const { services, target, scratch, signal } = camera;
  const { phone } = target;
  const { screen, gone, build } = seen.signals.device ?? {};
  if (!phone || screen || gone || build) return seen;
  try {
    const mayRead = await phone.mayRead();
    if (!mayRead && phone.trees.size === 0) return seen;
    const { digest, size } = await digestOf(camera, seen);
    if (mayRead && !phone.trees.has(digest)) {
      const tree = toTree(await phone.read(signal), size);
      if (tree && (await stillShows(camera, seen)))
        phone.trees.set(digest, mapStrings(tree, withoutSecrets));
    }
    const json = JSON.stringify(phone.trees.get(digest));
    return json
      ? { ...seen, tree: await scratch.file('json', (out) => writeFile(out, json)) }
      : seen;
  } catch (error) {
    if (!signal.aborted) services.log(`${target.info.name} gave no tree`, messageOf(error));
    return seen;
  }
}

/** What a frame is known by, with its tree if that has been read. */
export async function looksOf(camera: Camera, seen: Snapshot): Promise<Looks> {
  const { digest } = await digestOf(camera, seen);
  return { digest, tree: camera.target.phone?.trees.get(digest) };
}

const digestOf = ({ services, target }: Camera, snapshot: Snapshot) =>
  services.imaging.call('digestScreen', { snapshot, platform: target.info.platform });

async function stillShows(camera: Camera, seen: Snapshot): Promise<boolean> {
  for (let frame = 0; frame < CONFIRMING_FRAMES; frame++) {
    const next = await camera.scratch.capture(camera.target, camera.signal);
    if (await matches(camera, seen, withDevice(next, seen.signals.device))) return true;
  }
  return false;
}
