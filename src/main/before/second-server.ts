import type { Page } from 'playwright-core';
import type { Capture } from '../capture/target.ts';
import { loginFor } from '../capture/web/saved-login.ts';
import { StepFailed } from '../capture/web/steps.ts';
import { type Exchange, responseOf } from '../capture/web/traffic/exchanges.ts';
import { LiveLoad } from '../capture/web/traffic/live-load.ts';
import type { Visitor, VisitorOptions } from '../capture/web/visitor.ts';
import { addressOf, keyOf, pageViewOf, routeOf, type View } from '../views/view.ts';
import {
  type Alias,
  aliasesOf,
  aliasesShownIn,
  folderOf,
  rename,
  renameCapture,
  renameInPage,
} from './aliases.ts';
import type { ReplayNeeds } from './replay.ts';
import {
  type BeforeSource,
  type FoundBefore,
  type Served,
  type Sight,
  wayKeyOf,
} from './source.ts';

export interface SecondServerNeeds extends ReplayNeeds, Pick<VisitorOptions, 'clock' | 'avoids'> {
  /** The usual page on each server. */
  urls: { base: string; head: string };
  /** Where each server's code lies, which its errors name. */
  folders?: Alias;
}

const NO_APP =
  "The base's server has none of the app's pages. If they need a build, make that part of --start.";

const isMissing = (status?: number): boolean => status === 404 || status === 410;

/** A live load of the base, whose page is made to name its server as the after does. */
class BaseLoad extends LiveLoad {
  aliases: Alias[] = [];

  beforePicture(page: Page): Promise<void> {
    return renameInPage(page, this.aliases);
  }
}

interface OpenPage {
  visitor: Visitor;
  load: BaseLoad;
  /** The views that it has shown. */
  way?: string;
}

/** Takes befores from a server that runs the old code. A page stays open until its caller's signal. */
export class SecondServer implements BeforeSource {
  readonly #needs: SecondServerNeeds;
  readonly #aliases: Alias[];
  /** By login, what pages of the base have sent or been lent, and none need send again. */
  readonly #exchanges = new Map<string, Exchange[]>();
  readonly #lent = new WeakSet<Exchange>();
  readonly #open = new WeakMap<AbortSignal, OpenPage>();
  /** The load that last showed each view, by its key. */
  readonly #loads = new Map<string, BaseLoad>();
  #hasShownPage = false;
  #hasUsualPage?: Promise<boolean>;

  constructor(needs: SecondServerNeeds) {
    this.#needs = needs;
    this.#aliases = aliasesOf(needs.urls.base, needs.urls.head, needs.folders);
  }

  async get(view: View, signal: AbortSignal, sight?: Sight): Promise<FoundBefore> {
    if (!sight)
      return { kind: 'unknown', why: "The user's own tab cannot be compared with the base." };
    // A live server answers in its own order.
    if (sight.order) return { kind: 'unknown' };
    try {
      return await this.#take(sight, signal);
    } catch (error) {
      if (!(error instanceof StepFailed)) throw error;
      const bare = await this.#take({ ...sight, way: [{ ...view, steps: undefined }] }, signal);
      return bare.kind === 'found' ? { ...bare, hasNewSteps: true, isDrawn: false } : bare;
    }
  }

  served(view: View): Served | undefined {
    const load = this.#loads.get(keyOf(view));
    const rename = (capture: Capture) => renameCapture(capture, this.#aliases);
    return load && { url: this.#onBase(view), load, rename };
  }

  async #take(sight: Sight, signal: AbortSignal): Promise<FoundBefore> {
    const view = sight.way.at(-1)!;
    const after = await sight.after;
    const aliases = after ? await aliasesShownIn(after, this.#aliases) : [];
    this.#borrow(view, sight.load);
    const began = Date.now();
    const capture = await this.#follow(sight.way, aliases, signal);

    const { unreachable, status } = capture.page!;
    if (unreachable)
      return { kind: 'unknown', why: `The base's server did not answer (${unreachable}).` };
    if (isMissing(status))
      return (await this.#servesApp(signal))
        ? { kind: 'new page' }
        : { kind: 'unknown', why: NO_APP };
    this.#hasShownPage = true;
    const snapshot = await this.#needs.scratch.keep(renameCapture(capture, this.#aliases), began);
    // A before that was drawn may be asked for again, and steps are never taken twice.
    return { kind: 'found', before: { ...snapshot, flicker: [] }, isDrawn: !view.steps };
  }

  /** A page that is missing is new only if the server has any. An expired preview has none. */
  async #servesApp(signal: AbortSignal): Promise<boolean> {
    if (this.#hasShownPage) return true;
    const done = new AbortController();
    this.#hasUsualPage ??= this.#follow(
      [{ target: this.#needs.urls.head }],
      [],
      AbortSignal.any([signal, done.signal]),
    )
      .then(
        ({ page }) => !page!.unreachable && !isMissing(page!.status),
        () => false,
      )
      .finally(() => done.abort());
    return this.#hasUsualPage;
  }

  /** Comes to the last view the way that the after did, as far as the base's page can be moved. */
  async #follow(way: View[], aliases: Alias[], signal: AbortSignal): Promise<Capture> {
    const view = way.at(-1)!;
    const earlier = way.slice(0, -1);
    if (earlier.length > 0 && this.#open.get(signal)?.way !== wayKeyOf(earlier))
      await this.#follow(earlier, [], signal);
    const kept = earlier.length > 0 ? this.#open.get(signal) : undefined;
    const isMoved = await kept?.visitor.isWorthMoving();
    const page = isMoved ? kept! : this.#openPage(view, signal);
    page.way = undefined;
    page.load.aliases = aliases;
    const shown = { ...pageViewOf(view, this.#needs.login), url: this.#onBase(view) };
    const capture = await (isMoved
      ? page.visitor.move(shown, signal, true)
      : page.visitor.load(shown, page.load, signal));
    page.way = wayKeyOf(way);
    this.#loads.set(keyOf(view), page.load);
    return capture!;
  }

  #openPage(view: View, signal: AbortSignal): OpenPage {
    signal.throwIfAborted();
    const { targets, trusted, clock, avoids } = this.#needs;
    const visitor =
      this.#open.get(signal)?.visitor ?? targets.web.visitor({ trusted, clock, avoids });
    if (!this.#open.has(signal)) signal.addEventListener('abort', () => visitor.close());
    const options = { shared: this.#exchangesOf(view), readsAfresh: !!view.steps };
    const page = { visitor, load: new BaseLoad(this.#onBase(view).href, options) };
    this.#open.set(signal, page);
    return page;
  }

  /** A back end that both sides use is asked once, so its data is the same on both. */
  #borrow(view: View, live?: LiveLoad): void {
    const back = this.#aliases.map(([base, head]): Alias => [head, base]);
    const { origin } = new URL(this.#needs.urls.head);
    for (const { exchange, stage } of live?.log ?? []) {
      const response = responseOf(exchange);
      const isOwn = new URL(exchange.request.url).origin === origin;
      if (!response || isOwn || (view.steps && stage > 0) || this.#lent.has(exchange)) continue;
      this.#lent.add(exchange);
      const allowed = response.headers['access-control-allow-origin'];
      const headers = { ...response.headers };
      if (allowed) headers['access-control-allow-origin'] = rename(allowed, back);
      const settled = { ...response, headers };
      const page = this.#onBase({ target: exchange.page }).href;
      this.#exchangesOf(view).push({
        ...exchange,
        page,
        settled,
        outcome: Promise.resolve(settled),
      });
    }
  }

  #exchangesOf(view: View): Exchange[] {
    const { version } = loginFor(view, this.#needs.login);
    return this.#exchanges.get(version) ?? this.#exchanges.set(version, []).get(version)!;
  }

  /** Previews may lie under two paths of one host. */
  #onBase(view: View): URL {
    const { base, head } = this.#needs.urls;
    const address = addressOf(view);
    if (address === head) return new URL(base);
    return address.startsWith(folderOf(head))
      ? new URL(folderOf(base) + address.slice(folderOf(head).length))
      : new URL(new URL(base).origin + routeOf(view));
  }
}
