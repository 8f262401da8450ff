import path from 'node:path';
import { attempt } from '../system/attempt.ts';
import { readSmall } from '../system/files.ts';

interface NpmPackage {
  name?: string;
  /** The names of its dependencies, those for development included. */
  installs: string[];
  /** The same with its peer dependencies. */
  uses: string[];
}

/** What the `package.json` in a folder says. One that is missing or malformed says nothing. */
export function readPackage(folder: string): NpmPackage {
  const text = readSmall(path.join(folder, 'package.json'));
  const manifest = attempt(() => JSON.parse(text) as Record<string, unknown> | null) ?? {};
  const namesUnder = (group: string) => Object.keys(manifest[group] ?? {});
  const installs = [...namesUnder('dependencies'), ...namesUnder('devDependencies')];
  return {
    name: typeof manifest.name === 'string' ? manifest.name : undefined,
    installs,
    uses: [...installs, ...namesUnder('peerDependencies')],
  };
}
