// The two servers of `--start`: the work tree's and the base's, each in a checkout of its own.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import path from 'node:path';
import { GlanceError } from '../../shared/errors.ts';
import { printable } from '../../shared/text.ts';
import { readPackage } from '../project/npm-package.ts';
import { findProject } from '../project/project.ts';
import { type Answer, probe } from '../project/servers/probe.ts';
import { pause, within } from '../system/wait.ts';
import { type Checkout, checkOut } from './checkout.ts';
import { copyWork } from './copy-work.ts';
import { furnish } from './furnish.ts';
import type { Base } from './git.ts';
import { ShellProcess } from './process.ts';

/** The command may build the app first. */
const START_MS = 5 * 60_000;
const ASK_EVERY_MS = 200;
/** What a proxy answers while the app behind it starts. */
const NOT_YET = [502, 503, 504];

export interface Launch {
  cwd: string;
  base: Base & { files: string[] };
  /** `{port}` in it stands for a free port. */
  command: string;
  signal: AbortSignal;
  progress: (line: string) => void;
}

/** Owns all that is started and made for the two servers, until `stop`. */
export class Servers {
  readonly #launch: Launch;
  readonly #running: ShellProcess[] = [];
  readonly #checkouts: Checkout[] = [];
  /** The one that ended, or never answered. */
  #culprit?: ShellProcess;

  constructor(launch: Launch) {
    this.#launch = launch;
  }

  async start(): Promise<Record<'target' | 'base_url' | 'folder' | 'base_folder', string>> {
    const { cwd, base, command, signal, progress } = this.#launch;
    progress(`Checking out the base, ${base.commit.slice(0, 7)}`);
    const folder = await this.#checkOut();
    const below = path.relative(base.top, cwd);
    if (!existsSync(path.join(folder, below)))
      throw new GlanceError(
        `The base has no folder ${below}, so there is nothing to compare with.`,
      );
    const install = await furnish(cwd, { from: base.top, to: folder, signal });
    if (install) {
      progress(`The base has other packages: ${install.command}`);
      const installing = new ShellProcess("the base's install", install.command, install.folder);
      this.#running.push(installing);
      const ending = await within({ signal }, installing.ended);
      if (ending !== 'exit code 0') throw this.#blame(installing, `failed with ${ending}`);
      this.#running.pop();
    }

    progress('Copying the work tree');
    const copy = await this.#checkOut();
    for (const name of await copyWork(cwd, base.files, { from: base.top, to: copy, signal }))
      progress(`The ignored folder ${printable(name)} is too large to copy, and is left out`);

    progress('Starting both servers');
    const ports = await freePorts(2);
    signal.throwIfAborted();
    const [target, base_url] = await Promise.all(
      [copy, folder].map((top, index) => {
        const place = path.join(top, below);
        const name = index === 0 ? "the work tree's server" : "the base's server";
        const port = ports[index]!;
        const server = new ShellProcess(name, command.replaceAll('{port}', `${port}`), place);
        this.#running.push(server);
        return this.#awaitAnswer(server, port).then((answer) => homeOf(place, port, answer));
      }),
    );
    return { target: target!, base_url: base_url!, folder: copy, base_folder: folder };
  }

  /** Fails as soon as a server has stopped, since its pages would then be taken for broken. */
  guard<T>(work: Promise<T>): Promise<T> {
    const stops = this.#running.map(async (server) => {
      throw this.#blame(server, `stopped with ${await server.ended}`);
    });
    return Promise.race([work, ...stops]);
  }

  /** What they printed last, under their names. Only the one at fault, if that is known. */
  lastLines(): string[] {
    return (this.#culprit ? [this.#culprit] : this.#running).flatMap(({ name, lastLines }) =>
      lastLines.length > 0
        ? [`The last lines of ${name}:`, ...lastLines.map((line) => `  ${line}`)]
        : `Nothing was printed by ${name}.`,
    );
  }

  async stop(): Promise<void> {
    await Promise.all(this.#running.map((each) => each.stop()));
    for (const checkout of this.#checkouts) await checkout.remove();
  }

  async #checkOut(): Promise<string> {
    const checkout = await checkOut(this.#launch.base);
    this.#checkouts.push(checkout);
    return checkout.folder;
  }

  async #awaitAnswer(server: ShellProcess, port: number): Promise<Answer> {
    const { signal } = this.#launch;
    let ending: string | undefined;
    void server.ended.then((words) => (ending = words));
    for (const until = Date.now() + START_MS; Date.now() < until;) {
      const answer = await within({ signal }, probe('localhost', port));
      if (answer && !NOT_YET.includes(answer.status)) return answer;
      await pause(ASK_EVERY_MS, signal);
      if (ending) throw this.#blame(server, `stopped with ${ending} before it answered`);
    }
    throw this.#blame(server, `did not answer on port ${port} within ${START_MS / 60_000} minutes`);
  }

  #blame(culprit: ShellProcess, what: string): GlanceError {
    this.#culprit ??= culprit;
    return new GlanceError(`Glance could not look: ${culprit.name} ${what}.`);
  }
}

/** The page that `.glance.json` names, or the one under which Vite serves the app. */
function homeOf(folder: string, port: number, { protocol, location = '' }: Answer): string {
  const { root, config } = findProject(folder);
  const named = URL.parse(config.target ?? '');
  const isBase = /^\/[\w./-]+\/$/.test(location) && readPackage(root).installs.includes('vite');
  const page = named?.protocol.startsWith('http')
    ? named.pathname + named.search + named.hash
    : isBase
      ? location
      : '/';
  return `${protocol}//localhost:${port}${page}`;
}

/** They are held all at once, so that they differ. */
async function freePorts(count: number): Promise<number[]> {
  const holders = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(holders.map((holder) => once(holder, 'listening')));
  const ports = holders.map((holder) => (holder.address() as AddressInfo).port);
  await Promise.all(holders.map((holder) => once(holder.close(), 'close')));
  return ports;
}
