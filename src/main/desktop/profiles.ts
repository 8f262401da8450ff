import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Profile } from '../../shared/contract/desktop.ts';

/** A Hermes profile is a whole home at `<root>/profiles/<name>`; the root is the default one. */
export function profileAt(home: string): Profile {
  return { name: isNamed(home) ? path.basename(home) : 'default', home };
}

/** The default profile, then the named ones beside `home`, itself included. */
export function listProfiles(home: string): Profile[] {
  const root = isNamed(home) ? path.resolve(home, '..', '..') : home;
  return [...new Set([root, ...foldersIn(path.join(root, 'profiles')), home])].map(profileAt);
}

const isNamed = (home: string) => path.basename(path.dirname(home)) === 'profiles';

function foldersIn(parent: string): string[] {
  try {
    return readdirSync(parent)
      .filter((name) => !name.startsWith('.'))
      .sort()
      .map((name) => path.join(parent, name))
      .filter((folder) => statSync(folder, { throwIfNoEntry: false })?.isDirectory());
  } catch {
    return [];
  }
}
