import { LRUCache } from 'lru-cache';
import type { Size, TargetInfo } from '../../../shared/check.ts';
import { GlanceError } from '../../../shared/errors.ts';
import type { Settings } from '../../../shared/settings.ts';
import { parseSteps } from '../../../shared/steps.ts';
import type { Log } from '../../system/log.ts';
import { isDown } from '../loopback.ts';
import type { OpenOptions, Target } from '../target.ts';
import { isAllowed, nameOf, notAllowed } from './address.ts';
import { OwnBrowser } from './own-browser.ts';
import { UserBrowser } from './user-browser.ts';
import { type Browsers, type PageSpec, WarmPage } from './warm-page.ts';

const DEFAULT_VIEWPORT: Size = { width: 1280, height: 800 };
/** An 8K screen's width. A repository names the viewport, and memory grows with its area. */
const MAX_VIEWPORT_SIDE = 7680;
/** Each page is a process of 100 MB or more. This holds a target and all its routes. */
export const MAX_PAGES = 16;
const MAX_TARGETS = 200;
const IDLE_MS = 10 * 60_000;

/** The web targets, over a bounded pool of warm pages. */
export class Web {
  readonly #browsers: Browsers;
  readonly #targets = new LRUCache<string, Target>({ max: MAX_TARGETS });
  readonly #pages = new LRUCache<string, WarmPage>({
    max: MAX_PAGES,
    ttl: IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: (page) => page.close(),
  });
  #idle?: NodeJS.Timeout;

  constructor(settings: () => Settings, log: Log) {
    this.#browsers = { own: new OwnBrowser(log), user: new UserBrowser(), settings, log };
  }

  /** Contacts nothing: the page is loaded when it is first used. */
  open(url: URL, options: OpenOptions): Target {
    const { viewport = DEFAULT_VIEWPORT, trusted, scheme, steps = [], clock, serve } = options;
    if (!trusted && !isAllowed(url, this.#browsers.settings().allowed_hosts)) throw notAllowed(url);
    if (Math.max(viewport.width, viewport.height) > MAX_VIEWPORT_SIDE) {
      throw new GlanceError(`A viewport can be at most ${MAX_VIEWPORT_SIDE} px wide or high.`);
    }
    const spec = { url, viewport, scheme, steps: parseSteps(steps), clock, serve };
    const key = JSON.stringify({ ...spec, serve: serve?.key });
    const page = () => this.#page(key, spec);
    const target = this.#targets.get(`${trusted} ${key}`) ?? {
      info: { platform: 'web', device_id: url.href, name: nameOf(url) },
      refresh: async (wanted, signal) => page().refresh(wanted, { trusted, signal }),
      capture: async (signal) => page().capture({ trusted, signal }),
    };
    this.#targets.set(`${trusted} ${key}`, target);
    return target;
  }

  /** The pages used of late, less those whose loopback server has gone. */
  async list(): Promise<TargetInfo[]> {
    const hrefs = new Set([...this.#pages.values()].map(({ url }) => url.href));
    const urls = [...hrefs].map((href) => new URL(href));
    const gone = await Promise.all(urls.map(isDown));
    return urls
      .filter((_url, index) => !gone[index])
      .map((url) => ({ platform: 'web', device_id: url.href, name: nameOf(url) }));
  }

  async turnEnded(): Promise<void> {
    if (await this.#browsers.own.isEveryday()) await this.#sleep();
  }

  async close(): Promise<void> {
    clearTimeout(this.#idle);
    this.#browsers.own.retire();
    await this.#sleep();
  }

  async #sleep(): Promise<void> {
    this.#pages.clear();
    await Promise.all([this.#browsers.own.close(), this.#browsers.user.disconnect()]);
  }

  #page(key: string, spec: PageSpec): WarmPage {
    this.#stayAwake();
    const page = this.#pages.get(key) ?? new WarmPage(spec, this.#browsers);
    this.#pages.set(key, page);
    return page;
  }

  #stayAwake(): void {
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => void this.#sleep(), IDLE_MS).unref();
  }
}
