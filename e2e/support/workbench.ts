// The real app in this process, and an agent that makes the calls that the plugin makes.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import sharp from 'sharp';
import { afterAll, onTestFinished } from 'vitest';
import { createApp } from '../../src/main/app.ts';
import { OwnBrowser } from '../../src/main/capture/web/own-browser.ts';
import { WAITS } from '../../src/main/check/waits.ts';
import { Imaging } from '../../src/main/imaging/client.ts';
import { packageRoot } from '../../src/main/system/layout.ts';
import { contract } from '../../src/shared/contract/index.ts';
import { makeFolder, packageUsing } from '../../src/testing/folder.ts';
import { useEnv } from './targets/harness.ts';
import { startSimulator } from './targets/simulator.ts';

export const fixture = (name: string, side = 'after') =>
  path.join(packageRoot, 'fixtures', name, `${side}.png`);

/** The stand-ins show an edit at once. The limits for a baseline only have to survive a busy machine. */
const QUICK_WAITS = {
  ...WAITS,
  ...{ reload: 0, phonePatience: 0, frameGap: 0, lookAgain: 20, burstGaps: [], serverTick: 0 },
  ...{ baseline: 60_000, freshBaseline: 60_000, restart: 0, slowBuild: 0, transition: 0 },
};

export const CART = fixture('button-recoloured', 'before');

/** One worker serves the tests of a file, since its start is most of what a test costs. */
class SharedImaging extends Imaging {
  close() {}
}
const imaging = new SharedImaging();
process.once('exit', () => Imaging.prototype.close.call(imaging));

const chromium = new OwnBrowser(() => {});
afterAll(() => chromium.close());

/** One Chromium serves them too. An app that closes takes only its pages with it. */
class LentBrowser extends OwnBrowser {
  #isRetired = false;
  #lent?: ReturnType<OwnBrowser['get']>;

  constructor() {
    super(() => {});
  }

  async get(setting) {
    if (this.#isRetired) throw new Error('The app has closed.');
    return (this.#lent = chromium.get(setting));
  }

  closeIfHung = () => chromium.closeIfHung();

  retire() {
    this.#isRetired = true;
  }

  async close() {
    const browser = await this.#lent?.catch(() => undefined);
    await Promise.allSettled(browser?.contexts().map((context) => context.close()) ?? []);
  }
}

/** A small phone screen whose button has a colour, which is cheap to judge. Or a blank one. */
async function screenOf(colour: string): Promise<Buffer> {
  const rows = [120, 200, 280].map(
    (y) => `<rect x="20" y="${y}" width="200" height="40" fill="#345"/>`,
  );
  const button = `<rect x="20" y="480" width="260" height="60" fill="${colour}"/>`;
  const content = colour === 'blank' ? '' : rows.join('') + button;
  const svg = `<svg width="300" height="650"><rect width="300" height="650" fill="#fff"/>${content}</svg>`;
  return sharp(Buffer.from(svg)).removeAlpha().png().toBuffer();
}

export const SCREENS = Object.fromEntries(
  await Promise.all(
    ['blue', 'green', 'orange', 'purple', 'teal', 'blank'].map(async (name) => [
      name,
      await screenOf(name),
    ]),
  ),
);

export function startApp(env: Record<string, string> = {}, waits = {}) {
  useEnv(env);
  const home = makeFolder();
  const open = () =>
    createApp({
      dataDir: home.at('data'),
      host: 'headless',
      waits: { ...QUICK_WAITS, ...waits },
      imaging,
      browser: new LentBrowser(),
    });
  let app = open();
  onTestFinished(() => app.close());

  const call = async (method, request = {}) => {
    const { request: Request, response: Response } = contract[method];
    return Response.parse(await app.handlers[method](Request.parse(request)));
  };
  return {
    call,
    home,
    entries: async () => (await call('history.list')).entries,
    async restart() {
      await app.close();
      app = open();
    },
    agent: (folder: Folder, caller = {}) =>
      agentOf(call, folder, {
        session: 'one',
        hermes_home: home.root,
        cwd: folder.root,
        ...caller,
      }),
  };
}

/** A React Native project, a booted simulator with a blue button, and an agent in its first turn. */
export async function startPhone(files = {}, waits = {}) {
  const phone = await startSimulator();
  onTestFinished(phone.close);
  phone.setScreen(SCREENS.blue);
  const project = makeFolder({ 'package.json': packageUsing('react-native'), ...files });
  const app = startApp(phone.env, waits);
  const agent = app.agent(project);
  await agent.turn();
  /** An edit that gives the button another colour, or leaves the screen `blank`. */
  const show = (colour: string, file = 'App.tsx', by = agent) =>
    by.edit(file, colour, () => phone.setScreen(SCREENS[colour]));
  const shots = () => phone.calls().filter((call) => call.includes('screenshot')).length;
  return { phone, project, app, agent, show, shots };
}

type Folder = Pick<ReturnType<typeof makeFolder>, 'root' | 'write'>;

function agentOf(call, folder: Folder, caller) {
  const ask = (name, request = {}, ms = 90_000) =>
    call(`agent.${name}`, { ...request, caller: { ...caller, deadline: Date.now() + ms } });
  const after = (tool, args, result, more = {}) =>
    ask('after_tool', { tool, args, result: JSON.stringify(result), ...more });
  let changed_paths: string[] = [];

  return {
    ask,
    after,
    turn() {
      changed_paths = [];
      return ask('turn', { turn: crypto.randomUUID() });
    },
    async edit(name: string, content = 'edited', effect = () => {}) {
      const args = { path: name, content };
      await ask('before_tool', { tool: 'write_file', args });
      const file = folder.write(name, content);
      changed_paths.push(file);
      effect();
      return (await after('write_file', args, { resolved_path: file })).glance;
    },
    async terminal(command: string, effect = () => {}) {
      // A model takes longer than this between two calls.
      await sleep(300);
      await ask('before_tool', { tool: 'terminal' });
      const start = Date.now();
      const { stdout: output } = await execa(command, { shell: true, cwd: folder.root });
      effect();
      const duration_ms = Date.now() - start;
      const { glance, eyes } = await after('terminal', { command }, { output }, { duration_ms });
      return glance ?? eyes;
    },
    check: async (options = {}) => (await ask('check', options)).check,
    verify: async () => (await ask('verify', { changed_paths })).message,
    reply: async () => (await ask('reply')).append,
  };
}
