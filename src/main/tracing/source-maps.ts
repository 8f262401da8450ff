import { SourceMap, type SourceMapPayload } from 'node:module';
import { unescape } from 'node:querystring';
import type { CodePlace } from '../../shared/origins.ts';
import { fetchFromApp } from '../capture/app-client.ts';
import { isSameApp, isSite } from '../views/view.ts';

/** A source is a help, and no verdict waits long for one. */
const MAP_WAIT_MS = 1000;
/** A server component's script cannot be fetched, but its address names the module. */
const TURBOPACK_MODULE = /\?id=\[project\](.+?)\+\[/;

/** The source maps of an app's scripts, for one state of its code. */
export class SourceMaps {
  readonly #app: { target: string };
  readonly #byScript = new Map<string, Promise<SourceMap | undefined>>();

  constructor(app: { target: string }) {
    this.#app = app;
  }

  /** A place as it is in the source. One with no column is so already. */
  async trace(place: CodePlace): Promise<CodePlace | undefined> {
    const { file, line = 1, column } = place;
    if (column === undefined) return place;
    const named = TURBOPACK_MODULE.exec(unescape(unescape(file)))?.[1];
    if (named) return { file: named };
    const entry = (await this.#mapAt(file))?.findEntry(line - 1, column - 1);
    if (!entry || !('originalSource' in entry) || !entry.originalSource) return undefined;
    const source = URL.parse(entry.originalSource, file)?.href ?? entry.originalSource;
    return { file: source, line: entry.originalLine + 1 };
  }

  /** The map that a script's `code` names, if any. It throws if that cannot be had. */
  async linkedBy(code: string, script: string): Promise<SourceMap | undefined> {
    const link = [...code.matchAll(/^\/\/# sourceMappingURL=(\S+)/gm)].at(-1)?.[1];
    if (!link) return undefined;
    const text = await this.#get(URL.parse(link, script)?.href ?? link);
    return new SourceMap(JSON.parse(text) as SourceMapPayload);
  }

  #mapAt(script: string): Promise<SourceMap | undefined> {
    const load = async () => this.linkedBy(await this.#get(script), script);
    // A busy server may answer the next time.
    const forget = () => void this.#byScript.delete(script);
    if (!this.#byScript.has(script)) this.#byScript.set(script, load().catch(forget));
    return this.#byScript.get(script)!;
  }

  async #get(url: string): Promise<string> {
    // The page names these addresses.
    const isOwn = url.startsWith('data:') || (isSite(url) && isSameApp({ target: url }, this.#app));
    if (!isOwn) return '';
    return (await fetchFromApp(new URL(url), AbortSignal.timeout(MAP_WAIT_MS))).text();
  }
}
