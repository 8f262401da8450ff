import { LRUCache } from 'lru-cache';
import type { Size, TargetInfo } from '../../../shared/check.ts';
import { GlanceError } from '../../../shared/errors.ts';
import type { Settings } from '../../../shared/settings.ts';
import type { Log } from '../../system/log.ts';
import { isDown } from '../loopback.ts';
import type { Target } from '../target.ts';
import { isAllowed, nameOf, notAllowed } from './address.ts';
import { OwnBrowser } from './own-browser.ts';
import { UserBrowser } from './user-browser.ts';
import { type Browsers, View } from './view.ts';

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
  readonly #views = new LRUCache<string, View>({
    max: MAX_PAGES,
    ttl: IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: (view) => view.close(),
  });
  #idle?: NodeJS.Timeout;

  constructor(settings: () => Settings, log: Log) {
    this.#browsers = { own: new OwnBrowser(log), user: new UserBrowser(), settings, log };
  }

  /** Contacts nothing: the page is loaded when it is first used. */
  open(url: URL, options: { viewport?: Size; trusted: boolean }): Target {
    const { viewport = DEFAULT_VIEWPORT, trusted } = options;
    if (!trusted && !isAllowed(url, this.#browsers.settings().allowed_hosts)) throw notAllowed(url);
    if (Math.max(viewport.width, viewport.height) > MAX_VIEWPORT_SIDE) {
      throw new GlanceError(`A viewport can be at most ${MAX_VIEWPORT_SIDE} px wide or high.`);
    }
    const key = `${viewport.width}x${viewport.height} ${url.href}`;
    const view = () => this.#view(key, url, viewport);
    const target = this.#targets.get(`${trusted} ${key}`) ?? {
      info: { platform: 'web', device_id: url.href, name: nameOf(url) },
      refresh: async (wanted, signal) => view().refresh(wanted, { trusted, signal }),
      capture: async (signal) => view().capture({ trusted, signal }),
    };
    this.#targets.set(`${trusted} ${key}`, target);
    return target;
  }

  /** The pages used of late, less those whose loopback server has gone. */
  async list(): Promise<TargetInfo[]> {
    const hrefs = new Set([...this.#views.keys()].map((key) => key.slice(key.indexOf(' ') + 1)));
    const urls = [...hrefs].map((href) => new URL(href));
    const gone = await Promise.all(urls.map(isDown));
    return urls
      .filter((_url, index) => !gone[index])
      .map((url) => ({ platform: 'web', device_id: url.href, name: nameOf(url) }));
  }

  async close(): Promise<void> {
    clearTimeout(this.#idle);
    this.#browsers.own.retire();
    await this.#sleep();
  }

  async #sleep(): Promise<void> {
    this.#views.clear();
    await Promise.all([this.#browsers.own.close(), this.#browsers.user.disconnect()]);
  }

  #view(key: string, url: URL, viewport: Size): View {
    this.#stayAwake();
    const view = this.#views.get(key) ?? new View(url, viewport, this.#browsers);
    this.#views.set(key, view);
    return view;
  }

  #stayAwake(): void {
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => void this.#sleep(), IDLE_MS).unref();
  }
}
