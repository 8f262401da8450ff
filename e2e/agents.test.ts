// Real Claude Code, Codex and Gemini CLI, with a scripted model and only what `glance install` wrote.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { Reply } from './support/agents/dialects.ts';
import type { Heard, Step } from './support/agents/model.ts';
import { claude, codex, type Program, PROGRAMS } from './support/agents/programs.ts';
import { GLANCE, makeUserOf } from './support/agents/user.ts';
import { startViteApp } from './support/targets/vite-app.ts';

const timeout = 300_000;

/** Codex offers a server's tools only once it has started, and would run them unoffered. */
const onceOffered =
  (program: Program, reply: Reply) =>
  ({ body, again }: Heard): Reply => {
    if (JSON.stringify(body).includes('Look at the running app after editing')) return reply;
    again();
    return program.shell('sleep 1');
  };

/** The app is started here, where it can reach the dev server: an agent has a network of its own. */
async function atWork(program: Program) {
  const [user, app] = await Promise.all([makeUserOf(program), startViteApp()]);
  onTestFinished(() => app.close());
  await user.glance(['history'], { reject: true });
  const file = (name: string) => path.join(app.dir, name);
  const history = async () => (await user.json('history')).entries.toReversed();
  const whenReady = (reply: Reply) => (heard: Heard) =>
    user.screenRecorded().then(() => onceOffered(program, reply)(heard));
  return { user, app, file, history, whenReady };
}

/** Replies once the model has heard this. */
const hearing =
  (pattern: RegExp, reply: Reply): Step =>
  ({ text }) => {
    expect(text).toMatch(pattern);
    return reply;
  };

const SENT_BACK = /\[glance\] .*App\.(css|tsx).*glance_check/s;

describe.each(PROGRAMS)('$id', (program) => {
  const { write, shell, glance } = program;

  test(
    'a whole turn: sent back, NO_CHANGE, a PASS with its image, a media warning, and let go',
    { timeout },
    async () => {
      const { user, app, file, history, whenReady } = await atWork(program);
      const ffmpeg = `${user.env.GLANCE_FFMPEG} -v error -f lavfi -i color=black:s=160x120:d=2 intro.mp4`;
      const output = await user.run(app.dir, {
        'Charge for delivery': [
          whenReady(write(file('src/unused.css'), 'p { color: red; }\n')),
          'Done.',
          hearing(/\[glance\] .*unused\.css.*glance_check/s, glance('glance_check')),
          hearing(/^NO_CHANGE: .*\nNext: /m, shell('sed -i.bak s/42.00/47.00/ src/App.tsx')),
          glance('glance_check', { route: '/' }),
          ({ text, images }) => {
            expect(text).toMatch(/^PASS: .*47\.00/m);
            expect(images).toHaveLength(1);
            expect(images[0].length).toBeGreaterThan(5000);
            return shell(ffmpeg);
          },
          hearing(
            /intro\.mp4: .*WARNING: .*(black|blank)/s,
            shell('echo "q { top: 0 }" >> src/App.css'),
          ),
          'Done.',
          // That was the second send-back, and there is no third.
          hearing(SENT_BACK, 'I will not look.'),
        ],
      });
      // Codex shows a hook's line only in its terminal UI.
      if (program.id !== 'codex') expect(output).toMatch(/Glance: .*App\.css/);
      const entries = await history();
      const kinds = entries.map((entry) => entry.check?.verdict ?? entry.kind);
      expect(kinds.slice(0, 3)).toEqual(['NO_CHANGE', 'PASS', 'media']);
      expect(kinds.at(-1)).toBe('notice');
      expect(new Set(entries.map(({ agent, session }) => `${agent} ${session}`)).size).toBe(1);
      expect(entries[0].agent).toBe(program.id);
    },
  );

  test('runs every tool and ends its turn when Glance has been deleted', { timeout }, async () => {
    const user = await makeUserOf(program);
    fs.rmSync(user.at(`.${program.id}/run-glance`));
    // More than a pipe holds, for a hook that never reads it.
    const css = `p { color: red; } /* ${'long '.repeat(20_000)}*/\n`;
    await user.run(user.at('work'), {
      'Style it': [write(user.at('work/App.css'), css), shell('cp App.css Copy.css'), 'Done.'],
    });
    expect(fs.readFileSync(user.at('work/Copy.css'), 'utf8')).toBe(css);
  });
});

test(
  "Claude Code answers for its subagent's edit, once the subagent is done",
  { timeout },
  async () => {
    const { user, app, history, whenReady } = await atWork(claude);
    const edited = Promise.withResolvers<void>();
    const task = {
      description: 'Reprice',
      prompt: 'Change the total',
      subagent_type: 'general-purpose',
    };
    await user.run(app.dir, {
      'Hand the work to a subagent': [
        whenReady({ tool: 'Agent', args: { ...task, run_in_background: true } }),
        () => edited.promise.then(() => 'It is at work.'),
        hearing(/<task-notification>/, 'Done.'),
        hearing(SENT_BACK, claude.glance('glance_check')),
        hearing(/^PASS: .*47\.00/m, 'Checked.'),
      ],
      [task.prompt]: [
        claude.shell('sed -i.bak s/42.00/47.00/ src/App.tsx'),
        () => (edited.resolve(), claude.shell('sleep 4')),
        'Changed.',
      ],
    });
    expect(await history()).toMatchObject([{ check: { verdict: 'PASS' } }]);
  },
);

test("Claude Code's check after /clear counts for the new session", { timeout }, async () => {
  const user = await makeUserOf(claude);
  await user.glance(['history'], { reject: true });
  const prompts = ['Say hello', '/clear', 'Look at the app'];
  const input = prompts.map((content) =>
    JSON.stringify({ type: 'user', message: { role: 'user', content } }),
  );
  const output = await user.run(
    user.at('work'),
    {
      'Say hello': ['Hello.'],
      'Look at the app': [claude.glance('glance_check'), hearing(/^NO_TARGET: /m, 'Nothing runs.')],
    },
    {
      args: (_prompt, url) => claude.args('--input-format=stream-json', url),
      input: `${input.join('\n')}\n`,
    },
  );
  const sessions = [...output.matchAll(/"session_id":"([^"]+)"/g)].map(([, id]) => id);
  expect(sessions.at(-1)).not.toBe(sessions[0]);
  expect((await user.json('history')).entries).toMatchObject([{ session: sessions.at(-1) }]);
});

test(
  "Codex is sent from the command to the tool, and its subagent's check is its own",
  { timeout },
  async () => {
    const user = await makeUserOf(codex);
    await user.glance(['history'], { reject: true });
    const checked = Promise.withResolvers<void>();
    const args = { task_name: 'look', message: 'Look at the app', fork_turns: 'none' };
    const output = await user.run(user.at('work'), {
      'Hand the work to a subagent': [
        // Its sandbox forbids a command the app's socket.
        codex.shell(`"${process.execPath}" "${GLANCE}" history`),
        hearing(/sandbox.*call the glance_check tool/, {
          tool: 'spawn_agent',
          namespace: 'collaboration',
          args,
        }),
        () => checked.promise.then(() => 'Done.'),
      ],
      [args.message]: [
        onceOffered(codex, codex.glance('glance_check')),
        () => (checked.resolve(), 'Looked.'),
      ],
    });
    const session = /^session id: (.+)/m.exec(output)![1];
    expect((await user.json('history')).entries).toMatchObject([{ session }]);
  },
);
