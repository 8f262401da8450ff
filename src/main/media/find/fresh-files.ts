import { basename } from 'node:path';
import { type Version, versionOf } from '../version.ts';

const FRESH_MS = 5 * 60_000;

/** The regular files that `mentions` name and that changed lately, newest first: outputs lead. */
export async function freshFiles(mentions: string[][]): Promise<Version[]> {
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
        // An old file settles how the name reads, but not which folder was meant.
        if (name !== undefined && basename(path) !== name) continue;
        const version = await look(path);
        if (version && Math.abs(Date.now() - version.modified_at) <= FRESH_MS) return version;
        if (version) name = basename(path);
      }
    }),
  );
  const byRealPath = new Map<string, Version>();
  for (const version of named) {
    if (version && !byRealPath.has(version.realPath)) byRealPath.set(version.realPath, version);
  }
  return [...byRealPath.values()].sort((a, b) => b.modified_at - a.modified_at);
}
