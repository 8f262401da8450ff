// A generator whose build fails says so only in its terminal, and goes on serving its old pages.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { frameworksOf } from '../frameworks/index.ts';
import { changedAt, namesIn, readSmall } from '../system/files.ts';
import { isInside } from '../system/paths.ts';
import { readPackage } from './npm-package.ts';
import { listFiles, nameIn } from './routes/listing.ts';
import type { Project } from './project.ts';

/** Every page may be made from these. */
const SHARED = /(?:^|\/)_(?:includes|layouts|data)\//;
const OUTPUT_SETTING =
  /\b(?:output|destination|setOutputDirectory)["']?\s*[:=(]\s*["']?([\w./-]+)/g;

export interface StaleBuild {
  generator: string;
  /** The edited source that is newer than every built page. */
  file: string;
}

export async function staleBuildOf(
  { root }: Project,
  edited: string[],
): Promise<StaleBuild | undefined> {
  const names = namesIn(root);
  const generator = frameworksOf(readPackage(root).installs, names).find(({ builds }) => builds);
  if (!generator?.builds) return undefined;
  const { settings, folder } = generator.builds;
  const texts = ['package.json', ...names.filter((name) => settings.test(name))].map((name) =>
    readSmall(path.join(root, name)),
  );
  const named = [...texts.join('\n').matchAll(OUTPUT_SETTING)].map((match) => match[1]!);
  const outputs = [...new Set([...named, folder].map((each) => nameIn(root, each)))].filter(
    (each) => each !== '' && existsSync(path.join(root, each)),
  );
  const listed = await Promise.all(outputs.map((each) => listFiles(root, each)));
  const built = listed.flat().filter((file) => file.endsWith('.html'));
  const builtAt = Math.max(0, ...built.map((file) => changedAt(path.join(root, file)) ?? 0));
  if (builtAt === 0) return undefined;

  const pages = new Set(built.map(pageNameOf));
  const isSource = (name: string) => generator.pageSources?.test(name);
  // The generator may not watch a folder of which it has made no page, such as one of drafts.
  const isWatched = (name: string) => {
    const folder = path.posix.dirname(name);
    const beside = namesIn(path.join(root, folder)).map((each) => path.posix.join(folder, each));
    return beside.some(
      (each) =>
        isSource(each) && (pages.has(pageNameOf(each)) || /^(?:src\/)?index\.\w+$/.test(each)),
    );
  };
  const file = edited
    .filter((each) => isInside(each, root) && (changedAt(each) ?? 0) > builtAt)
    .map((each) => nameIn(root, each))
    .find(
      (name) => SHARED.test(name) || settings.test(name) || (isSource(name) && isWatched(name)),
    );
  return file === undefined ? undefined : { generator: generator.name, file };
}

/** The same for `2024-05-01-tides.md` and `tides/index.html`. */
const pageNameOf = (file: string): string =>
  path.posix.basename(file.replace(/(?:\/index)?\.\w+$/, '')).replace(/^[\d-]+-(?=\D)/, '');
