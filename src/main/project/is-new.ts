import { statSync } from 'node:fs';
import path from 'node:path';
import { attempt } from '../system/attempt.ts';
import { changedAt, namesIn, readSmall } from '../system/files.ts';
import type { Project } from './project.ts';

/** Whether a project was begun from nothing since a time, and not cloned. */
export function isBegunSince({ root, repository }: Project, since = Infinity): boolean {
  if (repository && /\[remote /.test(readSmall(path.join(repository, '.git', 'config'))))
    return false;
  // A folder that holds only a note or an editor's settings counts as empty.
  const names = namesIn(root).filter(
    (name) => !name.startsWith('.') && !/\.(?:md|txt)$/.test(name),
  );
  const bornAt = (name: string) => attempt(() => statSync(path.join(root, name)).birthtimeMs) ?? 0;
  const isWorkTree = !!repository && changedAt(path.join(repository, '.git')) !== undefined;
  return !isWorkTree && names.length > 0 && names.every((name) => bornAt(name) >= since);
}
