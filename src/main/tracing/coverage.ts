// Which of the edited lines of scripts have run in Glance's pages, by V8's own count.
import type { CDPSession, Page } from 'playwright-core';
import type { Traffic } from '../capture/web/traffic/traffic.ts';
import type { FileLines } from '../project/changes/turn-texts.ts';
import { MARKUP, SCRIPT, SCRIPTED_MARKUP } from '../source/languages.ts';
import { readSmall } from '../system/files.ts';
import { namesFile, pathOf } from './code-places.ts';
import { changesCode, changesScript } from './edited-code.ts';
import { type EditedScript, type Word, wordsOfEdits } from './script-words.ts';
import type { SourceMaps } from './source-maps.ts';

const LIBRARY = /node_modules|vite\/deps\/|\/@vite\/|\.min\.js/;
/** A script of such a name is one source file, and so no bundle. */
const COMPILED = /\.(?:[jt]sx|ts|vue|svelte|s?css)$/;
/** A file that no address names is sought in this many other scripts, each up to this size. */
const MAX_BUNDLES = 8;
const MAX_BUNDLE_LENGTH = 3_000_000;

/** How near a page has come to running a word. A later page can only raise it. */
const [UNCALLED, NOT_TAKEN, RAN] = [0, 1, 2];

interface CountedScript {
  scriptId: string;
  url: string;
  /** A function's first range is the whole of it, and a later one lies within an earlier. */
  functions: Array<{ ranges: Array<{ startOffset: number; endOffset: number; count: number }> }>;
}

export interface UnrunLines {
  /** Those in a function that nothing called. */
  uncalled: number[];
  /** Those in a branch that was not taken. */
  notTaken: number[];
}

/** What the pages of one comparison have run of its edits. Only the new code's pages are watched. */
export class Coverage {
  readonly #edits: Promise<EditedScript[]>;
  readonly #maps: SourceMaps;
  /** By a script's address and length, since a page's own scripts share its address. */
  readonly #words = new Map<string, Promise<Word[]>>();
  /** By file, line and column. */
  readonly #states = new Map<string, Map<number, Map<number, number>>>();

  constructor(lines: Promise<Map<string, FileLines>>, maps: SourceMaps) {
    this.#maps = maps;
    this.#edits = lines.then((all) =>
      Array.from(all, ([file, own]) => ({ ...own, file, text: readSmall(file) })).filter(
        isCodeEdit,
      ),
    );
  }

  /** The same traffic, whose page is asked what it has run as each picture is taken. */
  watching(traffic: Traffic): Traffic {
    let take: (() => Promise<void>) | undefined;
    return {
      isSealed: traffic.isSealed,
      isOffline: traffic.isOffline,
      reply: (request) => traffic.reply(request),
      begin: (cause) => traffic.begin(cause),
      endView: () => traffic.endView(),
      attach: async (page) => {
        [take] = await Promise.all([this.#watch(page), traffic.attach(page)]);
      },
      beforePicture: async (page) => {
        // A page that is leaving tells nothing, which is no cause to lose its picture.
        await take?.().catch(() => {});
        await traffic.beforePicture?.(page);
      },
    };
  }

  /** Nothing if no page has had the file's edited code, as with a server's. */
  async unrunIn(file: string): Promise<UnrunLines | undefined> {
    const edit = (await this.#edits).find((each) => each.file === file);
    const states = this.#states.get(file);
    if (!edit || !states) return undefined;
    const rows = edit.text.split('\n');
    const unrun: UnrunLines = { uncalled: [], notTaken: [] };
    for (const [line, columns] of [...states].sort(([a], [b]) => a - b)) {
      const nearest = Math.max(...columns.values());
      const uncalled = [...columns].flatMap(([column, state]) =>
        state === UNCALLED ? column : [],
      );
      // A line that ran may hold a handler that did not, which counts if the edit changed it.
      const isChanged = () => !edit.removed.includes(stretchOf(rows[line - 1]!, uncalled));
      if (nearest === NOT_TAKEN) unrun.notTaken.push(line);
      else if (nearest === UNCALLED || (uncalled.length > 0 && isChanged()))
        unrun.uncalled.push(line);
    }
    return unrun;
  }

  /** Whether the edit has a function that no page has called yet. */
  async hasUncalled(): Promise<boolean> {
    return (await this.#unrun()).some((each) => each && each.uncalled.length > 0);
  }

  async #unrun() {
    return Promise.all((await this.#edits).map(({ file }) => this.unrunIn(file)));
  }

  /** Counting slows a page a little, so it ends once there is nothing left to learn. */
  async #isComplete(): Promise<boolean> {
    return (await this.#unrun()).every(
      (each) => each && each.uncalled.length + each.notTaken.length === 0,
    );
  }

  async #watch(page: Page) {
    if (await this.#isComplete()) return undefined;
    const cdp = await page.context().newCDPSession(page);
    await cdp.send('Profiler.enable');
    await cdp.send('Profiler.startPreciseCoverage', { callCount: false, detailed: true });
    const known = new Map<string, Word[]>();
    return async () => {
      if (await this.#isComplete()) return;
      const { result } = await cdp.send('Profiler.takePreciseCoverage');
      const fresh = result.filter(({ scriptId }) => !known.has(scriptId));
      for (const { scriptId } of fresh) known.set(scriptId, []);
      for (const [scriptId, words] of await this.#findWords(cdp, fresh)) known.set(scriptId, words);
      for (const script of result) this.#note(script, known.get(script.scriptId)!);
    };
  }

  async #findWords(cdp: CDPSession, scripts: CountedScript[]) {
    const edits = await this.#edits;
    let debugging: Promise<unknown> | undefined;
    const read = async ({ scriptId, url }: CountedScript) => {
      // Only the debugger gives a script's text, and a `debugger` statement must not stop the page.
      await (debugging ??= cdp
        .send('Debugger.enable')
        .then(() => cdp.send('Debugger.setSkipAllPauses', { skip: true })));
      const { scriptSource } = await cdp.send('Debugger.getScriptSource', { scriptId });
      return wordsOfEdits({ url, code: scriptSource }, edits, this.#maps);
    };
    const found = await Promise.all(
      mayHold(scripts, edits).map(async (script) => {
        const key = `${lengthOf(script)} ${script.url}`;
        const forget = () => (this.#words.delete(key), []);
        if (!this.#words.has(key)) this.#words.set(key, read(script).catch(forget));
        return [script.scriptId, await this.#words.get(key)!] as const;
      }),
    );
    if (debugging) await cdp.send('Debugger.disable');
    return found;
  }

  #note({ functions }: CountedScript, words: Word[]): void {
    if (words.length === 0) return;
    const ranges = functions.flatMap((each) =>
      each.ranges.map((range, index) => ({ ...range, unrun: index > 0 ? NOT_TAKEN : UNCALLED })),
    );
    for (const { offset, file, line, column } of words) {
      const inner = ranges.findLast(
        (each) => each.startOffset <= offset && offset < each.endOffset,
      );
      if (!inner) continue;
      const lines = this.#states.get(file) ?? new Map<number, Map<number, number>>();
      const columns = lines.get(line) ?? new Map<number, number>();
      this.#states.set(file, lines.set(line, columns));
      columns.set(column, Math.max(columns.get(column) ?? 0, inner.count > 0 ? RAN : inner.unrun));
    }
  }
}

const isCodeEdit = (edit: EditedScript): boolean =>
  edit.addedAt.length > 0 &&
  (MARKUP.test(edit.file)
    ? changesScript(edit.text, edit)
    : [SCRIPT, SCRIPTED_MARKUP].some((kind) => kind.test(edit.file)) && changesCode(edit));

const lengthOf = ({ functions }: CountedScript): number => functions[0]?.ranges[0]?.endOffset ?? 0;

/** The scripts that are named after an edited file, and for any other file, bundles and a page's own. */
function mayHold(scripts: CountedScript[], edits: EditedScript[]): CountedScript[] {
  const own = scripts.filter(({ url }) => url.includes('://') && !LIBRARY.test(url));
  const named = edits.map(({ file }) => own.filter(({ url }) => namesFile(url, file)));
  const bundles = own
    .filter(({ url }) => url.startsWith('http') && !COMPILED.test(pathOf(url)))
    .filter((script) => lengthOf(script) <= MAX_BUNDLE_LENGTH)
    .sort((a, b) => lengthOf(b) - lengthOf(a));
  const isEachNamed = named.every(({ length }) => length > 0);
  return [...new Set([...named.flat(), ...(isEachNamed ? [] : bundles.slice(0, MAX_BUNDLES))])];
}

/** A line's text from the first of some words to the end of the last. */
function stretchOf(row: string, columns: number[]): string {
  const last = Math.max(...columns);
  return row.slice(Math.min(...columns), last) + /^[\w$]*/.exec(row.slice(last))![0];
}
