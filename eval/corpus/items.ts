import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { GlanceError, messageOf } from '../../src/shared/errors.ts';
import { type Platform, PLATFORMS } from '../../src/shared/verdicts.ts';

/** One screen or one pair. Paths are relative to the corpus. */
export interface Item {
  label: string;
  before?: string;
  after: string;
  platform?: Platform;
  /** The after is visibly faulty. */
  defect?: boolean;
}

const common = { label: z.string(), platform: z.enum(PLATFORMS).optional().catch(undefined) };
const Manifest = z.array(
  z.union([
    z.object({ ...common, before: z.string(), after: z.string(), defect: z.boolean().optional() }),
    z
      .object({ ...common, file: z.string() })
      .transform(({ file, ...rest }) => ({ ...rest, after: file })),
  ]),
);

const IMAGE = /\.(png|jpe?g|webp)$/i;
const sideOf = (side: string) => new RegExp(String.raw`(?<=^|[./\\])${side}(?=\.\w+$)`);

/** What a corpus holds: as its manifest.json says, or else as its folders are named. */
export function itemsOf(folder: string): Item[] {
  const manifest = path.join(folder, 'manifest.json');
  return fs.existsSync(manifest) ? fromManifest(manifest) : fromFolders(folder);
}

function fromManifest(file: string): Item[] {
  try {
    return Manifest.parse(JSON.parse(fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, '')));
  } catch (error) {
    const shape = 'each entry needs a label, and a file or a before and an after';
    throw new GlanceError(
      `${file} cannot be read: ${error instanceof z.ZodError ? shape : messageOf(error)}.`,
    );
  }
}

function fromFolders(folder: string): Item[] {
  const images = fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => IMAGE.test(file) && !sideOf('before').test(file))
    .sort();
  return images.map((after) => {
    const folders = path.dirname(after).split(path.sep);
    if (!sideOf('after').test(after)) return { label: folders[0]!, after };
    const label = folders.find((name) => name === 'changed' || name === 'no_change') ?? 'pair';
    return { label, before: after.replace(sideOf('after'), 'before'), after };
  });
}
