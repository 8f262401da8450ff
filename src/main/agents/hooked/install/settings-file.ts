// One of an agent's settings files. It is the user's, so nothing is written unless all else stays.

import { randomUUID } from 'node:crypto';
import {
  access,
  chmod,
  chown,
  constants,
  lstat,
  readFile,
  realpath,
  rm,
  stat,
} from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { codeOf, GlanceError, messageOf } from '../../../../shared/errors.ts';
import { writeWhole } from '../../../store/disk.ts';
import type { Change } from './changes.ts';
import { formatOf } from './formats.ts';
import type { Table } from './table.ts';

const BOM = '\ufeff';
/** The agents read nothing but UTF-8. The byte order mark is kept, to be written back. */
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
/** Claude Code's own state grows to tens of megabytes. */
const MAX_BYTES = 128 * 1024 * 1024;

export interface SettingsFile {
  file: string;
  /** Empty if there is no file. */
  text: string;
  exists: boolean;
  content: Table;
}

export const readSettings = (file: string): Promise<SettingsFile> =>
  withFileInErrors(file, async () => {
    const text = await readText(file);
    return { ...settingsOf(file, text ?? ''), exists: text !== undefined };
  });

/** A file as it would be with this text. */
export const settingsOf = (file: string, text: string): SettingsFile => ({
  file,
  text,
  exists: true,
  content: formatOf(file).read(withoutBom(text)),
});

export const holdsNothing = (text: string): boolean => /^\s*(\{\s*\})?\s*$/.test(text);

/** The file's text after a change, or undefined if it needs none. Writes nothing. */
export const draftSettings = ({ file, text, content }: SettingsFile, change: Change) =>
  withFileInErrors(file, async (): Promise<string | undefined> => {
    const wanted = change(content);
    if (isDeepStrictEqual(wanted, content)) return undefined;
    const format = formatOf(file);
    const next = format.rewrite(withoutBom(text), wanted);
    if (!isDeepStrictEqual(format.read(next), wanted)) {
      throw new GlanceError(
        'editing it would change more than was meant, as when a key occurs twice',
      );
    }
    // A read-only file is one that the user or a tool such as Nix wants left alone.
    if (text) await access(file, constants.W_OK);
    return text.startsWith(BOM) ? BOM + next : text ? next : `${next.trimEnd()}\n`;
  });

/** Removes a file that has nothing left in it, unless it is a link, which is the user's. */
export async function saveOrRemoveSettings(file: string, text: string): Promise<void> {
  const isNeeded = !holdsNothing(text) || (await isLink(file));
  return isNeeded ? saveSettings(file, text) : rm(file, { force: true });
}

const isLink = async (file: string) => (await lstat(file).catch(() => undefined))?.isSymbolicLink();

/** Keeps a link a link, and the file's owner and mode. */
export async function saveSettings(file: string, text: string): Promise<void> {
  const real = (await isLink(file)) ? await realpath(file) : file;
  const before = await stat(real).catch(() => undefined);
  await writeWhole(real, `${real}.${randomUUID()}`, Buffer.from(text));
  if (!before) return;
  await chmod(real, before.mode);
  if (before.uid !== process.geteuid?.()) await chown(real, before.uid, before.gid);
}

async function readText(file: string): Promise<string | undefined> {
  const entry = await lstat(file).catch((error) => {
    if (codeOf(error) !== 'ENOENT') throw error;
  });
  if (!entry) return undefined;
  const stats = await stat(file).catch(() => undefined);
  if (!stats?.isFile()) throw new GlanceError('it is neither a file nor a link to one');
  if (stats.size > MAX_BYTES) throw new GlanceError(`it is over ${MAX_BYTES / 1024 ** 2} MB`);
  return utf8.decode(await readFile(file));
}

const withoutBom = (text: string): string => (text.startsWith(BOM) ? text.slice(1) : text);

async function withFileInErrors<T>(file: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw new GlanceError(`Glance cannot use ${file}: ${messageOf(error)}.`, { cause: error });
  }
}
