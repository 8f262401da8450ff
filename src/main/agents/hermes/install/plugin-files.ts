// Puts our files into a Hermes home and takes them out again, sparing every other file.
import { lstat, mkdir, readdir, readFile, rm, rmdir } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { makePrivateFolder, writeWhole } from '../../../store/disk.ts';
import { BUILD_FILE } from '../../../system/build.ts';
import { dataDirOf } from '../../../system/homes.ts';
import { entryPoint, packageRoot, plainNode } from '../../../system/layout.ts';
import { pluginDir } from './installed.ts';

/** Lists what an install wrote, so that a later version knows which files it may remove. */
const RECEIPT = 'installed-files.json';

const source = path.join(packageRoot, 'plugin');

/** Tells the plugin how to start the app. */
export const launchRecord = (home: string): string => path.join(dataDirOf(home), 'launch.json');

/** Returns whether any of the plugin's files changed. */
export async function copyPlugin(home: string): Promise<boolean> {
  const folder = pluginDir(home);
  await unlinkIfLink(folder);
  await mkdir(folder, { recursive: true });
  const files = await shippedFiles();
  const dropped = (await readReceipt(folder)).filter((file) => !files.includes(file));
  let changed = dropped.length > 0;
  for (const file of files) {
    const content = await readFile(path.join(source, file));
    if (await writeIfChanged(path.join(folder, file), content)) changed = true;
  }
  await removeFiles(folder, dropped);
  await writeIfChanged(path.join(folder, RECEIPT), JSON.stringify(files));

  makePrivateFolder(dataDirOf(home));
  const command = [plainNode(), entryPoint('headless'), '--exit-when-idle'];
  const record = launchRecord(home);
  // Always written: a fresh record makes the plugin retry a start that failed.
  await writeWhole(
    record,
    `${record}.part`,
    Buffer.from(JSON.stringify({ command, build_file: BUILD_FILE })),
  );
  return changed;
}

/** The folder stays if it holds files that are not ours. */
export async function removePlugin(home: string): Promise<void> {
  const folder = pluginDir(home);
  if (await unlinkIfLink(folder)) return;
  // The manifest goes last, so that a removal that was cut short can be run again.
  const files = [...(await readReceipt(folder)), ...(await shippedFiles())];
  const others = files.filter((file) => file !== 'plugin.yaml');
  await rm(path.join(folder, '__pycache__'), { recursive: true, force: true });
  await removeFiles(folder, [...others, RECEIPT, 'plugin.yaml']);
}

/** The manifest comes first, so that an install that was cut short is still known as ours. */
async function shippedFiles(): Promise<string[]> {
  const entries = await readdir(source, { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile() && /^[^.].*\.(py|js|json|md)$/.test(entry.name))
    .map((entry) => path.relative(source, path.join(entry.parentPath, entry.name)));
  return ['plugin.yaml', ...files.sort()];
}

async function readReceipt(folder: string): Promise<string[]> {
  try {
    const listed = z
      .array(z.string())
      .parse(JSON.parse(await readFile(path.join(folder, RECEIPT), 'utf8')));
    return listed.filter((file) => path.join(folder, file).startsWith(folder + path.sep));
  } catch {
    return [];
  }
}

async function writeIfChanged(file: string, content: Buffer | string): Promise<boolean> {
  const bytes = Buffer.from(content);
  const present = await readFile(file).catch(() => undefined);
  if (present?.equals(bytes)) return false;
  await writeWhole(file, `${file}.part`, bytes);
  return true;
}

/** Also removes the folders that this leaves empty. */
async function removeFiles(folder: string, files: string[]): Promise<void> {
  for (const file of files) {
    await rm(path.join(folder, file), { force: true });
    let parent = path.dirname(path.join(folder, file));
    while (parent.startsWith(folder) && (await removeIfEmpty(parent))) {
      parent = path.dirname(parent);
    }
  }
}

const removeIfEmpty = (folder: string): Promise<boolean> =>
  rmdir(folder).then(
    () => true,
    () => false,
  );

/** A developer may link the folder to a checkout, whose files are not ours to touch. */
async function unlinkIfLink(folder: string): Promise<boolean> {
  const isLink = (await lstat(folder).catch(() => undefined))?.isSymbolicLink() ?? false;
  if (isLink) await rm(folder);
  return isLink;
}
