import { expect, onTestFinished, test, vi } from 'vitest';
import { makeFolder } from '../../../../e2e/support/folder.ts';
import { SCREENS, startPhone } from '../../../../e2e/support/workbench.ts';
import { WorkTree } from '../../project/changes/work-tree.ts';

const git = 'git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false';

async function startRepository() {
  const started = await startPhone({ 'App.tsx': 'one', 'ui/Row.tsx': 'row', '.gitignore': 'gen' });
  const { agent } = started;
  await agent.terminal(`${git} init -q -b main && ${git} add -A && ${git} commit -qm first`);
  await agent.terminal(`${git} checkout -qb other && echo two >App.tsx && ${git} commit -qam two`);
  await agent.check({ expect: 'no_change', reason: 'setting up' });
  await agent.reply();
  await agent.turn();
  return started;
}

test("an edit through the terminal is judged against the turn's first frame", async () => {
  const { agent, phone } = await startRepository();
  const note = await agent.terminal('echo three > App.tsx', () => phone.setScreen(SCREENS.green));
  expect(note).toMatch(/App\.tsx changed.*glance_check/);
  expect(await agent.terminal('true')).toBeUndefined();
  expect((await agent.check()).verdict).toBe('PASS');
});

test('the next command needs no announcing, once one has waited for the baseline', async () => {
  const { agent } = await startRepository();
  const call = { tool: 'terminal', args: { command: 'true' } };
  const isReady = async (tool = call.tool) =>
    (await agent.ask('after_tool', { ...call, tool, result: '{}' })).ready;
  expect(await isReady()).toBeUndefined();
  await agent.ask('before_tool', call);
  expect([await isReady(), await isReady('write_file')]).toEqual([true, undefined]);
});

test('new, deleted and committed files are edits, and the reply says they went unchecked', async () => {
  const { agent } = await startRepository();
  expect(await agent.terminal('mkdir new && echo x > new/A.tsx')).toContain('A.tsx');
  expect(await agent.terminal('rm -r ui')).toContain('Row.tsx');
  expect(await agent.terminal(`echo 3 > App.tsx && ${git} commit -qam 3`)).toContain('App.tsx');
  expect(await agent.reply()).toMatch(/^Glance: The screen was never checked/);
});

test("a checkout, a merge, ignored output and the user's own edit need no check", async () => {
  const { app, agent, project } = await startRepository();
  const stored = await app.entries();
  await new Promise((resolve) => setTimeout(resolve, 1100));
  expect(await agent.terminal(`${git} checkout -q main`)).toBeUndefined();
  expect(await agent.terminal(`${git} merge -q other`)).toBeUndefined();
  expect(await agent.terminal('mkdir gen && echo x > gen/a.css')).toBeUndefined();
  project.write('App.tsx', 'saved in an editor');
  expect(await agent.terminal('true')).toBeUndefined();
  expect(await agent.reply()).toBeUndefined();
  expect(await app.entries()).toEqual(stored);
});

test('a command that rewrites a file with what it held is no edit', async () => {
  const { agent, show } = await startRepository();
  await show('green');
  await agent.check();
  const rewrites = [
    'touch App.tsx',
    'cp App.tsx t && mv t App.tsx',
    `${git} stash && ${git} stash pop`,
  ];
  for (const command of rewrites) expect(await agent.terminal(command)).toBeUndefined();
  expect(await agent.verify()).toBeUndefined();
});

test('a command that takes an edit back is an edit, though the file now matches HEAD', async () => {
  const { agent, show } = await startRepository();
  await agent.terminal('mkdir gen && echo x > gen/a.css');
  await show('green');
  await agent.check();
  expect(await agent.terminal('echo y > gen/a.css')).toBeUndefined();
  expect(await agent.terminal('echo two > App.tsx')).toContain('App.tsx');
});

test('an edit inside a submodule is noticed', async () => {
  const { agent } = await startRepository();
  await agent.terminal(
    `mkdir kit && cd kit && ${git} init -q && ${git} commit -qm kit --allow-empty`,
  );
  await agent.terminal(`${git} submodule -q add ./kit kit && ${git} submodule -q absorbgitdirs`);
  expect(await agent.terminal('echo x > kit/theme.css')).toContain('theme.css');
});

test('a scan that gives up earns the look at the finish, and is told to the user', async () => {
  const { agent, phone } = await startPhone();
  const scan = vi.spyOn(WorkTree.prototype, 'changes').mockRejectedValue(new Error('Too slow'));
  onTestFinished(() => scan.mockRestore());
  await agent.terminal('echo x > App.tsx', () => phone.setScreen(SCREENS.blank));
  expect(await agent.verify()).toContain('BLANK');
  expect(await agent.reply()).toContain('could not tell all that a command changed');
});

test('a linked folder past the limit is told to the user, once', async () => {
  const { agent } = await startPhone();
  const outside = makeFolder();
  await agent.terminal(
    `for n in $(seq 22); do mkdir ${outside.root}/$n && ln -s ${outside.root}/$n link$n; done`,
  );
  expect(await agent.reply()).toMatch(/cannot tell what commands change in .*link\d+/);
  await agent.turn();
  await agent.terminal('true');
  expect(await agent.reply()).toBeUndefined();
});

test('a checkout after a PASS does not send the agent back', async () => {
  const { agent, show } = await startRepository();
  await show('green');
  await agent.check();
  await agent.terminal(`${git} stash -q && ${git} checkout -q main`);
  expect(await agent.verify()).toBeUndefined();
});

test("a script's own write_file is found by its task, and the reminder waits for the script", async () => {
  const { app, project, show } = await startPhone();
  const agent = app.agent(project, { task: 'task-1' });
  await agent.turn();
  const start = Date.now();
  await show('green', 'App.tsx', app.agent(project, { session: '', task: 'task-1' }));
  const { glance } = await agent.after('execute_code', {}, {}, { duration_ms: Date.now() - start });
  expect(glance).toMatch(/App\.tsx changed/);
  expect((await agent.check()).verdict).toBe('PASS');
});
