// Real Claude Code, Codex and Gemini CLI, with a scripted model and only what `glance install` wrote.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { Reply } from './support/agents/dialects.ts';
import type { Step } from './support/agents/model.ts';
import { claude, type Program, PROGRAMS } from './support/agents/programs.ts';
import { makeUserOf } from './support/agents/user.ts';
import { startViteApp } from './support/targets/vite-app.ts';

const timeout = 300_000;

/** The app is started here, where it can reach the dev server: an agent has a network of its own. */
async function atWork(program: Program) {
  const [user, app] = await Promise.all([makeUserOf(program), startViteApp()]);
  onTestFinished(() => app.close());
  await user.glance(['history'], { reject: true });
  const file = (name: string) => path.join(app.dir, name);
  const history = async () => (await user.json('history')).entries.toReversed();
  /** Codex offers a server's tools only once it has started, and would run them unoffered. */
  const whenReady =
    (reply: Reply): Step =>
    async ({ body, again }) => {
      await user.screenRecorded();
      if (JSON.stringify(body).includes('Look at the running app after editing')) return reply;
      again();
      return program.shell('sleep 1');
    };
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
    'is sent back, then gets NO_CHANGE, a PASS with its image, and a media warning',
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
          hearing(/intro\.mp4: .*WARNING: .*(black|blank)/s, 'The black video is meant.'),
        ],
      });
      expect(output).toContain('The black video is meant.');
      const entries = (await history()).filter(({ kind }) => kind !== 'notice');
      expect(entries.map((entry) => entry.check?.verdict ?? entry.kind)).toEqual([
        'NO_CHANGE',
        'PASS',
        'media',
      ]);
      expect(new Set(entries.map(({ agent, session }) => `${agent} ${session}`)).size).toBe(1);
      expect(entries[0].agent).toBe(program.id);
    },
  );

  test(
    'is sent back twice for an edit through the shell, and then let go',
    { timeout },
    async () => {
      const { user, app, history, whenReady } = await atWork(program);
      const output = await user.run(app.dir, {
        'Make the button green': [
          whenReady(shell('sed -i.bak s/#2563eb/#15803d/ src/App.css')),
          'Done.',
          hearing(SENT_BACK, 'I will not look.'),
          hearing(SENT_BACK, 'I still will not.'),
        ],
      });
      expect(await history()).toMatchObject([{ kind: 'notice', agent: program.id }]);
      // Codex shows a hook's line only in its terminal UI.
      if (program.id !== 'codex') expect(output).toMatch(/Glance: .*App\.css/);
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
  const { user, app, history } = await atWork(claude);
  const prompts = ['Say hello', '/clear', 'Charge for delivery'];
  const input = prompts.map((content) =>
    JSON.stringify({ type: 'user', message: { role: 'user', content } }),
  );
  const output = await user.run(
    app.dir,
    {
      'Say hello': ['Hello.'],
      'Charge for delivery': [
        claude.shell('sed -i.bak s/42.00/47.00/ src/App.tsx'),
        claude.glance('glance_check'),
        hearing(/^(PASS|NO_BASELINE): /m, 'Checked.'),
      ],
    },
    {
      args: (_prompt, url) => claude.args('--input-format=stream-json', url),
      input: `${input.join('\n')}\n`,
    },
  );
  const sessions = [...output.matchAll(/"session_id":"([^"]+)"/g)].map(([, id]) => id);
  expect(sessions.at(-1)).not.toBe(sessions[0]);
  expect(await history()).toMatchObject([{ session: sessions.at(-1) }]);
});
