import { basename } from 'node:path';
import { type Version, versionOf } from '../file/version.ts';

/** The regular files that `mentions` name and that changed within `ms`. */
export async function freshFiles(mentions: string[][], ms: number): Promise<Version[]> {
  const looked = new Map<string, Promise<Version | undefined>>();
  const look = (path: string) => {
    if (!looked.has(path))
      looked.set(
        path,
        versionOf(path).catch(() => undefined),
      );
    return looked.get(path)!;
  };
  const named = await Promise.all(
    mentions.map(async (paths) => {
      let name: string | undefined;
      for (const path of paths) {
        // An old file at one path settles how the name is spelt, but another folder may hold a new
        // one.
        if (name !== undefined && basename(path) !== name) continue;
        const version = await look(path);
        if (version && Math.abs(Date.now() - version.modified_at) <= ms) return version;
        if (version) name = basename(path);
      }
    }),
  );
  return named.filter((version) => version !== undefined);
}
