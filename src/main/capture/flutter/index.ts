// Has a running Flutter app hot-reload, and listens for its errors. `flutter run` does neither unasked.
import { z } from 'zod';
import type { TargetInfo } from '../../../shared/check.ts';
import type { AppError, DeviceSignals } from '../../../shared/signals.ts';
import { changedAt } from '../../system/files.ts';
import { isInside } from '../../system/paths.ts';
import { findProgram } from '../../system/programs.ts';
import { inTurn, pause, within } from '../../system/wait.ts';
import type { DevLink, EditToShow } from '../phone/dev-links.ts';
import { CallRefused, JsonSocket } from '../phone/json-socket.ts';
import { awaitReload } from '../reload.ts';
import { callTool } from '../tool.ts';
import { explainRefusal } from './compile-error.ts';
import { errorIn } from './errors.ts';

const RELOAD_LIMIT_MS = 30_000;
/** The frame after a reload, and its errors, come within this time. */
const DRAW_MS = 300;
const MOST_ERRORS = 20;

const Apps = z.object({ vmServices: z.array(z.object({ uri: z.string() })) });
const Vm = z.object({
  operatingSystem: z.string(),
  isolates: z.array(z.object({ id: z.string() })),
});
const Isolate = z.object({ rootLib: z.object({ uri: z.string() }) });
const Notice = z.object({
  params: z.object({
    event: z.object({
      kind: z.string(),
      service: z.string().optional(),
      method: z.string().optional(),
      extensionKind: z.string().optional(),
      extensionData: z.unknown().optional(),
    }),
  }),
});

/** `name` is the one in its pubspec. */
interface Package {
  root: string;
  name: string;
}

export class FlutterLink implements DevLink {
  readonly #project: Package;
  readonly #reloading = inTurn();
  #socket!: JsonSocket;
  /** The name under which `flutter run` offers to compile and reload. */
  #reloadMethod?: string;
  #reloadedAt = 0;
  #refusedAt = 0;
  #errors: AppError[] = [];
  #build: DeviceSignals['build'];

  /** Nothing unless an app of this package runs on the device's platform. */
  static async open(project: Package, { platform }: TargetInfo, signal: AbortSignal) {
    for (const address of await findApps(project.root, signal)) {
      const link = new FlutterLink(project);
      if (await link.#connect(address, platform, signal).catch(() => false)) return link;
      link.close();
    }
    return undefined;
  }

  private constructor(project: Package) {
    this.#project = project;
  }

  get isOpen(): boolean {
    return this.#socket.isOpen;
  }

  get hasReloaded(): boolean {
    return this.#reloadedAt > 0;
  }

  async deliver(
    { files, editedAt, isByHand, waitMs }: EditToShow,
    signal: AbortSignal,
  ): Promise<void> {
    const dart = files.filter((file) => file.endsWith('.dart'));
    if ((dart.length === 0 && !isByHand) || !this.#reloadMethod)
      return awaitReload(editedAt, signal, waitMs);
    if (isByHand) this.#reloadedAt = 0;
    await within(
      { signal },
      this.#reloading(() => this.#reload(dart)),
    );
    await pause(Math.min(waitMs, DRAW_MS), signal);
  }

  report() {
    return this.isOpen ? { build: this.#build, errors: [...this.#errors] } : {};
  }

  close(): void {
    this.#socket?.close();
  }

  async #connect(address: string, platform: string, signal: AbortSignal): Promise<boolean> {
    const socket = (this.#socket = await JsonSocket.open(address, signal, (each) =>
      this.#hear(each),
    ));
    const { operatingSystem, isolates } = Vm.parse(await socket.call('getVM', {}, signal));
    if (operatingSystem !== platform) return false;
    const isolate = { isolateId: isolates[0]?.id };
    const { uri } = Isolate.parse(await socket.call('getIsolate', isolate, signal)).rootLib;
    if (!uri.startsWith(`package:${this.#project.name}/`)) return false;
    // Each stream begins with its history, which has come by the answer to the next call.
    for (const streamId of ['Service', 'Extension', 'Isolate'])
      await socket.call('streamListen', { streamId }, signal);
    await socket.call('getVersion', {}, signal);
    return true;
  }

  async #reload(files: string[]): Promise<void> {
    const areOlderThan = (time: number) =>
      files.every((file) => (changedAt(file) ?? Infinity) < time);
    if (this.hasReloaded && areOlderThan(this.#reloadedAt) && !this.#build) return;
    const [startedAt, signal] = [Date.now(), AbortSignal.timeout(RELOAD_LIMIT_MS)];
    try {
      // A hot restart makes a new isolate.
      const { isolates } = Vm.parse(await this.#socket.call('getVM', {}, signal));
      this.#errors = [];
      await this.#socket.call(this.#reloadMethod!, { isolateId: isolates[0]?.id }, signal);
      [this.#reloadedAt, this.#build] = [startedAt, undefined];
    } catch (error) {
      if (!(error instanceof CallRefused)) return this.close();
      // An analysis takes seconds, so one serves until the code changes.
      if (this.#build && areOlderThan(this.#refusedAt)) return;
      this.#build = await explainRefusal(this.#project.root, files);
      this.#refusedAt = startedAt;
    }
  }

  #hear(message: unknown): void {
    const event = Notice.safeParse(message).data?.params.event;
    if (event?.service === 'reloadSources')
      this.#reloadMethod = event.kind === 'ServiceRegistered' ? event.method : undefined;
    // Someone else may have reloaded it.
    if (event?.kind === 'IsolateReload') [this.#build, this.#errors] = [undefined, []];
    // The app has been restarted.
    if (event?.extensionKind === 'Flutter.FirstFrame') this.#build = undefined;
    if (event?.extensionKind !== 'Flutter.Error') return;
    const error = errorIn(event.extensionData, this.#project);
    if (error) this.#errors = [...this.#errors, error].slice(-MOST_ERRORS);
  }
}

/** The VM services known to the tooling daemons that work in the project, or in a folder above it. */
async function findApps(root: string, signal: AbortSignal): Promise<string[]> {
  if (!(await findProgram('dart'))) return [];
  const listing = String(await callTool('dart', ['tooling-daemon', '--list'], signal));
  const daemons = listing.split(/(?=WS URI:)/).flatMap((entry) => {
    const folder = /Workspace Root:\s*(.*\S)/.exec(entry)?.[1];
    const isOurs = folder && (isInside(root, folder) || isInside(folder, root));
    return (isOurs && /ws:\/\/\S+/.exec(entry)?.[0]) || [];
  });
  const ask = async (daemon: string) => {
    const socket = await JsonSocket.open(daemon, signal);
    const answer = socket.call('ConnectedApp.getVmServices', {}, signal);
    return Apps.parse(await answer.finally(() => socket.close())).vmServices.map(({ uri }) => uri);
  };
  return (await Promise.all(daemons.map((daemon) => ask(daemon).catch(() => [])))).flat();
}
