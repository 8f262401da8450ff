// Real Hermes in a scratch home, with the plugin and the real app, driven by a scripted model.
//
//   await using hermes = await startHermes({ cwd: project });
//   const turn = await hermes.turn('Make the button blue', [
//     call('write_file', { path: 'src/App.css', content }),
//     'Done.', // The gate sends this back,
//     call('glance_check'), // so the model is asked again.
//     (messages) => `It says ${outputsIn(messages).at(-1)?.json.verdict}.`,
//   ]);
//   expect(turn.sentBack).toHaveLength(1);
//   expect(turn.outputs('glance_check')[0].images).toHaveLength(1);
//   expect(turn.response).toContain('MEDIA:');
//
// A turn fails when a step throws, or when the script has too few steps or too many.
import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { copyPlugin } from '../../../src/main/agents/hermes/install/plugin-files.ts';
import { makeHermesHome, waitUntil } from './home.ts';
import { type Message, outputsIn, textOf } from './messages.ts';
import { MAIN_MODEL, type Script, startModel, VISION_MODEL } from './model.ts';
import { startProcess } from './process.ts';

export * from './messages.ts';
export { call, delegate } from './model.ts';

export interface HermesOptions {
  /** The agent's directory. By default, an empty scratch folder. */
  cwd?: string;
  /** False leaves the plugin out. A function installs it another way, given the environment. */
  plugin?: boolean | ((env: Record<string, string>) => Promise<unknown>);
  /** Leaves starting the app to the plugin. A busy machine may then miss the first baseline. */
  coldStart?: boolean;
  /** False for a text-only model, whose images go to `analyze`. */
  vision?: boolean;
  /** The auxiliary vision model. When it throws, that call fails. */
  analyze?: (messages: Message[]) => string | Promise<string>;
  /** Hermes' `device` setting. */
  device?: string;
  env?: Record<string, string>;
}

export type Hermes = Awaited<ReturnType<typeof startHermes>>;

const TOOLSETS = ['file', 'terminal', 'code_execution', 'delegation', 'vision'];

export async function startHermes(options: HermesOptions = {}) {
  const { plugin = true, coldStart = false, analyze = () => 'A screenshot.' } = options;
  await using setUp = new AsyncDisposableStack();
  const scratch = setUp.use(await makeHermesHome(options.env));
  const model = setUp.adopt(await startModel(analyze), (started) => started.close());
  const { cwd = scratch.root } = options;
  const session = `session-${randomUUID()}`;

  // JSON is YAML too.
  const config = JSON.stringify(configure(model.url, options));
  await writeFile(path.join(scratch.home, 'config.yaml'), config);
  if (plugin) await (plugin === true ? copyPlugin(scratch.home) : plugin(scratch.env));
  if (plugin && !coldStart) await scratch.startApp();

  const launch = () =>
    startProcess({
      cwd,
      env: { ...scratch.env, TERMINAL_CWD: cwd },
      agent: {
        base_url: model.url,
        model: MAIN_MODEL,
        session_id: session,
        enabled_toolsets: plugin ? [...TOOLSETS, 'glance'] : TOOLSETS,
      },
      onSubagentStopped: model.subagentStopped,
    });
  let hermes = await launch();
  let history: Message[] = [];
  setUp.defer(async () => {
    await hermes.stop();
    // An app that is still starting would outlive the clean-up.
    if (coldStart) await waitUntil(scratch.runningApp, 10_000);
  });
  const resources = setUp.move();

  return {
    ...scratch,
    cwd,
    session,
    /** What each call of the auxiliary vision model held. */
    visionRequests: model.visionRequests,
    subagentsDone: model.subagentsDone,

    async turn(text: string, script: Script) {
      model.load(script);
      const asked = model.requests.length;
      type Answer = { response: string; messages: Message[] };
      const { response, messages } = await hermes.send<Answer>('turn', { text, history });
      history = messages;
      if (model.failure) throw model.failure;
      if (model.unplayed())
        throw new Error(`Hermes ended ${model.unplayed()} steps early: ${response}`);
      const requests = model.requests.slice(asked);
      const seen = requests.at(-1)!.slice(requests[0].length - 1);
      return {
        /** The final reply, as the user gets it. */
        response,
        /** This turn as the model last saw it, from the user's message on. */
        messages: seen,
        /** The user's message with what plugins added to it. */
        prompt: textOf(seen[0]),
        /** What the gate said, each time it sent the agent back. */
        sentBack: seen.filter(({ role }, index) => index > 0 && role === 'user').map(textOf),
        outputs: (tool?: string) => outputsIn(seen, tool),
      };
    },

    /** Runs and times one tool with its hooks but no model. */
    tool: (name: string, args: object = {}) =>
      hermes.send<{ result: string; ms: number }>('tool', { name, args }),

    /** A new Hermes process that resumes the session. */
    async restart() {
      await hermes.stop();
      hermes = await launch();
    },

    close: () => resources.disposeAsync(),
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

function configure(base_url: string, { plugin = true, vision = true, device }: HermesOptions) {
  const endpoint = { provider: 'custom', base_url, api_key: 'none' };
  return {
    model: { ...endpoint, default: MAIN_MODEL, context_length: 1_000_000, supports_vision: vision },
    plugins: {
      enabled: plugin === true ? ['glance'] : [],
      entries: { glance: { settings: { device } } },
    },
    // Hermes' own gate would run before ours.
    agent: { verify_on_stop: false },
    approvals: { mode: 'off' },
    // With these off, loopback is all the network that Hermes uses.
    security: { tirith_enabled: false, allow_lazy_installs: false },
    lsp: { enabled: false },
    model_catalog: { enabled: false },
    auxiliary: {
      title_generation: { enabled: false },
      // Naming an auxiliary model makes Hermes use it even when the main one can see.
      ...(vision ? {} : { vision: { ...endpoint, model: VISION_MODEL } }),
    },
  };
}
