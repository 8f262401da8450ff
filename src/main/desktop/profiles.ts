import { statSync } from 'node:fs';
import path from 'node:path';
import type { Profile } from '../../shared/contract/desktop.ts';
import { attempt } from '../system/attempt.ts';
import { namesIn } from '../system/files.ts';
import { hermesProfileAt } from '../system/homes.ts';

export const profileAt = (home: string): Profile => ({
  name: hermesProfileAt(home).name ?? 'default',
  home,
});

/** The default profile, then the named ones beside `home`, itself included. */
export function listProfiles(home: string): Profile[] {
  const { root } = hermesProfileAt(home);
  const named = namesIn(path.join(root, 'profiles'))
    .filter((name) => !name.startsWith('.'))
    .sort()
    .map((name) => path.join(root, 'profiles', name))
    .filter((folder) => attempt(() => statSync(folder).isDirectory()));
  return [...new Set([root, ...named, home])].map(profileAt);
}
