import { readFile, stat } from 'node:fs/promises';
import { isInside } from '../../system/paths.ts';
import { eachAtOnce } from '../../system/wait.ts';
import { Repository } from './git.ts';
import { changedLines, linesNotAmong, linesOf } from './line-diff.ts';

/** Source files are smaller, and a person reads the diffs of fewer. */
const MAX_BYTES = 256 * 1024;
const MAX_FILES = 100;
const MAX_VERSIONS = 20;
const FILES_AT_ONCE = 8;

/** A file's text, null if it is absent, and undefined if it is binary or too large. */
type Text = string | null | undefined;

/** How a turn has changed one file. */
export interface FileLines {
  /** The lines that it held at some time in the turn, and no longer does. */
  removed: string;
  added: string;
  /** The numbers of the added lines, from 1. */
  addedAt: number[];
}

/** What the files that a turn edits held when it began, for the diffs on the turn's page. */
export class TurnTexts {
  readonly #root?: string;
  readonly #git?: Repository;
  readonly #before = new Map<string, Promise<Text>>();
  readonly #edited = new Set<string>();
  /** What each file held after each of its edits. */
  readonly #versions = new Map<string, Array<Promise<Text>>>();
  /** The commit that holds every file but the `dirty` ones as it was. */
  readonly #start: Promise<{ commit: string; dirty: Set<string> } | undefined>;

  constructor(repository?: string) {
    this.#root = repository;
    const git = (this.#git = repository === undefined ? undefined : new Repository(repository));
    const start = async () => {
      if (!git) return undefined;
      const [commit, { dirty }] = await Promise.all([git.head(), git.status()]);
      await this.willEdit([...dirty].slice(0, MAX_FILES));
      return { commit, dirty };
    };
    this.#start = start().catch(() => undefined);
  }

  async willEdit(files: string[]): Promise<void> {
    const unread = files.filter((file) => !this.#before.has(file) && !this.#edited.has(file));
    for (const file of unread) this.#before.set(file, textOf(file));
    await Promise.all(files.map(async (file) => this.#before.get(file)));
  }

  edited(files: string[]): void {
    for (const file of files) {
      if (this.#edited.size < MAX_FILES) this.#edited.add(file);
      if (!this.#edited.has(file)) continue;
      this.#versions.set(file, [
        ...(this.#versions.get(file) ?? []).slice(-MAX_VERSIONS),
        textOf(file),
      ]);
    }
  }

  /** The lines of each edited file that the turn has changed, where its earlier text is known. */
  async lines(): Promise<Map<string, FileLines>> {
    const changed = new Map<string, FileLines>();
    for (const { path, before, after } of await this.#textsOf([...this.#edited])) {
      const versions = await Promise.all(this.#versions.get(path) ?? []);
      changed.set(path, linesChanged([before, ...versions], after));
    }
    return changed;
  }

  /** The edited text files that git does not ignore, and whose earlier text is known. */
  async collect(): Promise<Array<{ path: string; before: string | null; after: string | null }>> {
    const ours = [...this.#edited].filter((file) => this.#isOurs(file));
    const status =
      ours.length > 0 ? await this.#git?.status(ours).catch(() => undefined) : undefined;
    // If git does not answer, any file of its tree may be one that it ignores.
    const isIgnored = (file: string) => ours.includes(file) && (status?.isIgnored(file) ?? true);
    return this.#textsOf([...this.#edited].filter((file) => !isIgnored(file)));
  }

  async #textsOf(files: string[]) {
    const texts = [];
    for (const path of files) {
      const after = await textOf(path);
      const before = await (this.#before.get(path) ?? this.#committed(path));
      if (before !== undefined && after !== undefined) texts.push({ path, before, after });
    }
    return texts;
  }

  #isOurs(file: string): boolean {
    return this.#root !== undefined && isInside(file, this.#root);
  }

  async #committed(file: string): Promise<Text> {
    const start = await this.#start;
    if (!start || !this.#isOurs(file) || start.dirty.has(file)) return undefined;
    return this.#git?.textAt(start.commit, file).then(ifText, () => null);
  }
}

/** How each of some files differs from what a commit holds. */
export async function linesSince(diff: { top: string; commit: string; files: string[] }) {
  const git = new Repository(diff.top);
  const changed = new Map<string, FileLines>();
  await eachAtOnce(diff.files, FILES_AT_ONCE, async (file) => {
    const after = await textOf(file);
    if (after === undefined) return;
    const before = await git.textAt(diff.commit, file).then(ifText, () => null);
    if (before !== undefined) changed.set(file, linesChanged([before], after));
  });
  return changed;
}

/** `earlier` are the texts that a file has had, from the first. A line that only moved is no change. */
function linesChanged(earlier: Text[], after: Text): FileLines {
  const kept = linesOf(after ?? '');
  const removed = earlier.flatMap((text) => linesNotAmong(linesOf(text ?? ''), kept));
  const diff = changedLines(earlier[0] ?? '', after ?? '');
  const added = linesNotAmong(diff.added, diff.removed);
  return {
    removed: [...new Set(removed.map(({ text }) => text))].join('\n'),
    added: added.map(({ text }) => text).join('\n'),
    addedAt: added.map(({ number }) => number),
  };
}

async function textOf(file: string): Promise<Text> {
  const stats = await stat(file).catch(() => undefined);
  if (!stats) return null;
  if (!stats.isFile() || stats.size > MAX_BYTES) return undefined;
  return readFile(file, 'utf8').then(ifText, () => undefined);
}

const ifText = (text: string): Text =>
  text.length > MAX_BYTES || text.includes('\0') ? undefined : text;
