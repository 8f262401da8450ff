// Listens to the updates that Metro sends a running app.
import type { TargetInfo } from '../../../shared/check.ts';
import type { DeviceSignals } from '../../../shared/signals.ts';
import { changedAt } from '../../system/files.ts';
import { pathBelow } from '../../system/paths.ts';
import { pause, POLL_MS } from '../../system/wait.ts';
import type { DevLink, EditToShow } from '../phone/dev-links.ts';
import { JsonSocket } from '../phone/json-socket.ts';
import { bundlesOf, sharedDebuggerOf } from './ask.ts';
import { AppDebugger } from './debugger.ts';
import { failureIn, type HotBody, HotMessage, moduleOf, modulesIn } from './messages.ts';

/** Metro says when it has sent an update. Unless the app says that it is applied, it gets this long. */
const APPLY_MS = 500;
/** A new dependency can take this long to transform. */
const BUILD_LIMIT_MS = 15_000;
/** A busy Metro gets this long to notice what may mend its failure. */
const NOTICE_MS = 5000;
const ASK_LIMIT_MS = 1000;
const SCRIPT = /\.[cm]?[jt]sx?$/;

interface Metro {
  origin: string;
  root: string;
}

export class MetroLink implements DevLink {
  readonly #metro: Metro;
  readonly #device: TargetInfo;
  readonly #app = new AppDebugger();
  readonly #openedAt = Date.now();
  /** When each module was last sent, or failed to build. */
  readonly #sent = new Map<string, number>();
  #socket?: JsonSocket;
  #answers = { registered: 0, unbuilt: 0 };
  #update = { startedAt: 0, endedAt: 0 };
  #build: DeviceSignals['build'];

  /** Nothing if no app on that platform has had its code from this Metro, which is then left be. */
  static async open(metro: Metro, device: TargetInfo, signal: AbortSignal) {
    const entryPoints = await bundlesOf(metro.origin, metro.root, device.platform, signal);
    if (entryPoints.length === 0) return undefined;
    const link = new MetroLink(metro, device);
    const address = `${metro.origin.replace(/^http/, 'ws')}/hot`;
    link.#socket = await JsonSocket.open(address, signal, (message) => link.#hear(message));
    link.#socket.send({ type: 'register-entrypoints', entryPoints });
    const answers = link.#answers;
    const isAnswered = () => answers.registered + answers.unbuilt >= entryPoints.length;
    while (!isAnswered() && link.isOpen && !signal.aborted)
      await pause(POLL_MS, signal).catch(() => {});
    if (answers.registered === 0) return void link.close();
    await link.#attach();
    return link;
  }

  private constructor(metro: Metro, device: TargetInfo) {
    this.#metro = metro;
    this.#device = device;
  }

  get isOpen(): boolean {
    return this.#socket?.isOpen ?? false;
  }

  async deliver({ files, editedAt = 0, waitMs }: EditToShow, signal: AbortSignal): Promise<void> {
    const start = Date.now();
    const changes = files.map((file) => ({ file, at: changedAt(file) ?? editedAt }));
    const lastChange = Math.max(0, ...changes.map(({ at }) => at));
    const since = Math.min(editedAt, start);
    await this.#attach();
    const dueAt = () => {
      const { startedAt, endedAt } = this.#update;
      if (startedAt > endedAt) return start + BUILD_LIMIT_MS;
      if (this.#build) return startedAt >= lastChange ? 0 : since + NOTICE_MS;
      const isSent = changes.every(({ file, at }) => this.#sentAt(file) >= at);
      if (changes.length === 0 || !isSent) return since + waitMs;
      if (this.#app.appliedAt >= startedAt) return 0;
      return endedAt + (this.#app.isAttached ? waitMs : Math.min(waitMs, APPLY_MS));
    };
    while (Date.now() < (this.isOpen ? dueAt() : since + waitMs)) await pause(POLL_MS, signal);
  }

  report() {
    return this.isOpen ? { build: this.#build, errors: [...this.#app.errors] } : {};
  }

  hasPassedOver(file: string): boolean {
    const at = changedAt(file) ?? 0;
    const { startedAt, endedAt } = this.#update;
    const wasSeen = at > this.#openedAt && startedAt >= at && endedAt >= startedAt;
    return SCRIPT.test(file) && wasSeen && !this.#build && this.#sentAt(file) === 0;
  }

  close(): void {
    this.#socket?.close();
    this.#app.close();
  }

  /** A URL's path is from the project's folder, or from the top of its workspace. */
  #sentAt(file: string): number {
    const below = pathBelow(this.#metro.root, file);
    const own = moduleOf(below ? `/${below}` : file);
    const times = [...this.#sent]
      .filter(([name]) => name.endsWith(own) || (!below && own.endsWith(name)))
      .map(([, at]) => at);
    return Math.max(0, ...times);
  }

  async #attach(): Promise<void> {
    if (this.#app.isAttached) return;
    const signal = AbortSignal.timeout(ASK_LIMIT_MS);
    const url = await sharedDebuggerOf(this.#metro.origin, this.#device.name, signal);
    if (url && this.isOpen) await this.#app.attach(url, signal).catch(() => {});
  }

  #hear(message: unknown): void {
    const { type, body } = HotMessage.safeParse(message).data ?? {};
    if (type === 'bundle-registered') this.#answers.registered++;
    if (type === 'update-start') this.#update.startedAt = Date.now();
    if (type === 'update-done') this.#update.endedAt = Date.now();
    if (type === 'error' && body) this.#fail(body);
    if (type !== 'update' || !body) return;
    const modules = modulesIn(body);
    for (const name of modules) this.#sent.set(name, this.#update.startedAt);
    if (modules.length > 0) this.#app.errors = [];
    this.#build = undefined;
  }

  #fail(body: HotBody): void {
    if (body.type === 'GraphNotFoundError') return void this.#answers.unbuilt++;
    // The app has reloaded past what this socket knows, so a new one is needed.
    if (body.type === 'RevisionNotFoundError') return this.close();
    const { file, build } = failureIn(body, this.#metro.root);
    if (file) this.#sent.set(moduleOf(file), this.#update.startedAt);
    this.#build = build;
  }
}
