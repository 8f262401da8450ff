import { statSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import type { MediaWarning } from '../../shared/measurement.ts';
import { attempt } from '../system/attempt.ts';
import { sameVersion, type Version } from './file/version.ts';
import type { Origin } from './recorder.ts';
import { listed, nameOf } from './words.ts';

/** The line is read in a chat, under the agent's reply. */
const FILES_NAMED = 3;

interface Warned {
  version: Version;
  warning: MediaWarning;
}

/** The files of each turn whose last measurement had a warning. */
export class StandingWarnings {
  readonly #turns = new LRUCache<string, Map<string, Warned>>({ max: 256 });

  record({ session, turn }: Origin, version: Version, [warning]: MediaWarning[]): void {
    const key = JSON.stringify([session, turn]);
    const files = this.#turns.get(key) ?? new Map<string, Warned>();
    if (warning) this.#turns.set(key, files.set(version.realPath, { version, warning }));
    else files.delete(version.realPath);
  }

  /** One line for the user. A file that has been removed or rewritten since is left out. */
  lineFor(session: string, turn: string | null): string | undefined {
    const warned = this.#turns.get(JSON.stringify([session, turn]))?.values() ?? [];
    const standing = [...warned].filter(({ version }) => isCurrent(version));
    if (standing.length === 0) return undefined;
    const named = standing.map(
      ({ version, warning }) => `${nameOf(version.path)} (${warning.text})`,
    );
    const subject = standing.length === 1 ? 'A warning still stands' : 'Warnings still stand';
    return `${subject} on ${listed(named, FILES_NAMED)}.`;
  }
}

function isCurrent(version: Version): boolean {
  const now = attempt(() => statSync(version.realPath));
  return !!now && sameVersion(version, { ...version, bytes: now.size, modified_at: now.mtimeMs });
}
