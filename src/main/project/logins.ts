import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Settings } from '../../shared/settings.ts';
import { plain } from '../../shared/text.ts';
import { NO_LOGIN, type SavedLogin, type StorageState } from '../capture/web/saved-login.ts';
import { digestOf } from '../capture/web/traffic/request.ts';
import type { Project } from './project.ts';
import { attempt } from '../system/attempt.ts';
import { changedAt, readText } from '../system/files.ts';
import { expandHome } from '../system/homes.ts';
import { isInside } from '../system/paths.ts';

type Folders = Pick<Project, 'root' | 'top'>;

const State = z.looseObject({
  cookies: z.array(z.looseObject({ name: z.string(), value: z.string() })).default([]),
  origins: z
    .array(z.looseObject({ origin: z.string(), localStorage: z.array(z.unknown()).default([]) }))
    .default([]),
});

/** A session's own login comes first, then its project's, then the one that the setting names. */
export class Logins {
  readonly #folder: string;
  readonly #settings: () => Settings;
  readonly #bySteps = new LRUCache<string, { root: string; login: SavedLogin }>({ max: 100 });

  constructor(dataDir: string, settings: () => Settings) {
    this.#folder = path.join(dataDir, 'logins');
    this.#settings = settings;
  }

  of(project: Folders, session?: string): SavedLogin {
    const own = this.#bySteps.get(keyOf(project, session));
    if (own) return own.login;
    const file = this.#find(project);
    if (file)
      return read('project', file, () => "This project's login is damaged; run `glance login`.");
    const setting = this.#settings().storage_state;
    if (setting === null) return NO_LOGIN;
    const named = expandHome(setting);
    return read(
      'setting',
      named,
      (cause) =>
        `The storage_state setting names ${plain(named)}, which is no saved storage state: ${cause}.`,
    );
  }

  savedAt(project: Folders): number | undefined {
    const file = this.#find(project);
    return file === undefined ? undefined : changedAt(file);
  }

  /** Only the user can read it. It takes the place of the logins that agents made there. */
  save(project: Folders, state: StorageState): void {
    const file = this.#fileOf(project.root);
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    writeFileSync(`${file}.new`, JSON.stringify(state), { mode: 0o600 });
    renameSync(`${file}.new`, file);
    this.#dropAll(project);
  }

  /** Says whether there was any to forget. */
  forget(project: Folders): boolean {
    const file = this.#find(project);
    if (file) rmSync(file);
    return this.#dropAll(project) || file !== undefined;
  }

  /** Holds a login that steps made, in memory only. */
  hold(project: Folders, session: string, state: StorageState, madeBy: SavedLogin['madeBy']): void {
    const version = digestOf(JSON.stringify(state));
    const login = { source: 'steps', version, state, madeBy } as const;
    this.#bySteps.set(keyOf(project, session), { root: project.root, login });
  }

  /** Notes that a page refused the login that a session made. */
  noteRefused(project: Folders, session: string): void {
    const own = this.#bySteps.get(keyOf(project, session));
    if (own) own.login.wasRefused = true;
  }

  #dropAll({ root }: Folders): boolean {
    const held = [...this.#bySteps].filter(([, each]) => isInside(each.root, root));
    for (const [key] of held) this.#bySteps.delete(key);
    return held.length > 0;
  }

  /** One that was saved at the top of a repository serves the packages in it. */
  #find({ root, top }: Folders): string | undefined {
    const file = this.#fileOf(root);
    if (changedAt(file) !== undefined) return file;
    const above = path.dirname(root);
    return above !== root && isInside(above, top) ? this.#find({ root: above, top }) : undefined;
  }

  #fileOf(root: string): string {
    return path.join(this.#folder, `${digestOf(root).slice(0, 32)}.json`);
  }
}

const keyOf = ({ root }: Folders, session?: string): string => JSON.stringify([root, session]);

/** No cause quotes the file, which holds secrets. */
function read(
  source: SavedLogin['source'],
  file: string,
  explain: (cause: string) => string,
): SavedLogin {
  const text = attempt(() => readText(file));
  const json = attempt((): unknown => JSON.parse(text ?? ''));
  const { data, error } = State.safeParse(json);
  let cause = 'the browser refused a value in it';
  if (text === undefined) cause = 'it cannot be read';
  else if (json === undefined) cause = 'it is not valid JSON';
  else if (error) cause = `it has a bad ${z.core.toDotPath(error.issues[0]!.path) || 'shape'}`;
  const state = data as StorageState | undefined;
  return { source, version: digestOf(text ?? file), state, ifUnusable: explain(cause) };
}
