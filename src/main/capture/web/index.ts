import { unescape } from 'node:querystring';
import { LRUCache } from 'lru-cache';
import type { HTTPCredentials } from 'playwright-core';
import type { TargetInfo } from '../../../shared/check.ts';
import { GlanceError } from '../../../shared/errors.ts';
import type { Settings } from '../../../shared/settings.ts';
import { parseSteps } from '../../../shared/steps.ts';
import type { Log } from '../../system/log.ts';
import { isDown } from '../loopback.ts';
import type { OpenOptions, Target } from '../target.ts';
import { isAllowed, notAllowed } from './address.ts';
import type { Builds } from './builds.ts';
import { drawSvg, type SvgOrder } from './draw-svg.ts';
import { HotSocket } from './hot-socket.ts';
import { OwnBrowser } from './own-browser.ts';
import { UserBrowser } from './user-browser.ts';
import { type Shared, Visitor, type VisitorOptions } from './visitor.ts';
import { infoOf, WebView } from './web-view.ts';

/** An 8K screen's width. A repository names the viewport, and memory grows with its area. */
const MAX_VIEWPORT_SIDE = 7680;
const MAX_LISTED = 48;
const MAX_ORIGINS = 32;
const IDLE_MS = 10 * 60_000;

/** The web targets. Between captures, only the browser and a socket to each dev server stay open. */
export class Web {
  readonly #shared: Shared;
  /** The pages used of late. */
  readonly #used = new LRUCache<string, URL>({ max: MAX_LISTED });
  readonly #hotSockets = new LRUCache<string, HotSocket>({
    max: MAX_ORIGINS,
    memoMethod: (_origin, _stale, { context }) => new HotSocket(context as URL),
    dispose: (socket) => socket.close(),
  });
  /** By origin, and in memory only: a target's id has none, and is opened again at other routes. */
  readonly #credentials = new LRUCache<string, HTTPCredentials>({ max: MAX_ORIGINS });
  #idle?: NodeJS.Timeout;

  constructor(settings: () => Settings, log: Log, own = new OwnBrowser(log)) {
    this.#shared = {
      own,
      user: new UserBrowser(),
      settings,
      log,
      hotSocketOf: (url) => {
        this.#stayAwake();
        return this.#hotSockets.memo(url.origin, { context: url });
      },
      credentialsOf: (url) => this.credentialsOf(url),
    };
  }

  /** Contacts nothing: the page is loaded when it is first used. */
  open(address: URL, options: OpenOptions): Target {
    const { trusted, viewport } = options;
    const url = Object.assign(new URL(address), { username: '', password: '' });
    if (!trusted && !isAllowed(url, this.#shared.settings().allowed_hosts)) throw notAllowed(url);
    if (viewport && Math.max(viewport.width, viewport.height) > MAX_VIEWPORT_SIDE) {
      throw new GlanceError(`A viewport can be at most ${MAX_VIEWPORT_SIDE} px wide or high.`);
    }
    if (address.username || address.password) {
      const [username, password] = [unescape(address.username), unescape(address.password)];
      this.#credentials.set(url.origin, { username, password, origin: url.origin });
    }
    parseSteps(options.steps ?? []);
    this.#used.set(url.href, url);
    return new WebView(url, options, this.#shared);
  }

  /** Each of its navigations is checked against the allowed hosts. */
  visitor(options: VisitorOptions): Visitor {
    return new Visitor(this.#shared, options);
  }

  /** Starts the browser ahead of its first page. */
  warm(): void {
    this.#stayAwake();
    this.#shared.own.get(this.#shared.settings().browser).catch(() => {});
  }

  async drawSvg(order: SvgOrder, signal: AbortSignal): Promise<Buffer> {
    this.#stayAwake();
    return drawSvg(await this.#shared.own.get(this.#shared.settings().browser), order, signal);
  }

  /** What a site's dev server has said about new code. */
  buildsOf(url: URL): Builds {
    return this.#shared.hotSocketOf(url).builds;
  }

  /** The user name and password that an address of this origin was opened with. */
  credentialsOf(url: URL): HTTPCredentials | undefined {
    return this.#credentials.get(url.origin);
  }

  /** The pages used of late, less those whose loopback server has gone. */
  async list(): Promise<TargetInfo[]> {
    const urls = [...this.#used.values()];
    const gone = await Promise.all(urls.map(isDown));
    return urls.filter((_url, index) => !gone[index]).map(infoOf);
  }

  async turnEnded(): Promise<void> {
    if (await this.#shared.own.isEveryday()) await this.#shared.own.close();
  }

  async close(): Promise<void> {
    clearTimeout(this.#idle);
    this.#shared.own.retire();
    await this.#sleep();
  }

  async #sleep(): Promise<void> {
    this.#used.clear();
    this.#hotSockets.clear();
    await Promise.all([this.#shared.own.close(), this.#shared.user.disconnect()]);
  }

  #stayAwake(): void {
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => void this.#sleep(), IDLE_MS).unref();
  }
}
