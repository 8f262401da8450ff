import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WorkTree } from '../../../../../src/main/project/changes/work-tree.ts';
import { makeFolder } from '../../../../../src/testing/folder.ts';
import { plainPng } from '../../../../../src/testing/pixels.ts';
import { SCREENS, startPhone } from '../../../../support/workbench.ts';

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
  const call = { tool: 'terminal', args: { command: 'make' } };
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

test('to restore one of two edited files earns a look', async () => {
  const { agent, show, phone } = await startRepository();
  await show('green');
  await show('orange', 'ui/Row.tsx');
  expect((await agent.check()).verdict).toBe('PASS');
  await agent.terminal(`${git} restore App.tsx`, () => phone.setScreen(SCREENS.blank));
  expect(await agent.verify()).toContain('BLANK');
});

test('git restore mends the fault that a check found', async () => {
  const { agent, show, phone } = await startRepository();
  await show('blank');
  expect((await agent.check()).verdict).toBe('BLANK');
  await agent.terminal(`${git} restore .`, () => phone.setScreen(SCREENS.blue));
  expect(await agent.verify()).toBeUndefined();
  expect((await agent.reply()) ?? '').not.toContain('BLANK');
});

test("an edit in the agent's work tree is noticed, and so is its merge a turn later", async () => {
  const { agent, phone, project } = await startRepository();
  const [own, others] = ['.claude/worktrees/fix', '.claude/worktrees/theirs'];
  await execa(`${git} worktree add -q ${others}`, { shell: true, cwd: project.root });
  expect(await agent.terminal(`${git} worktree add -q ${own}`)).toBeUndefined();
  expect(
    await agent.terminal('true', () => project.write(`${others}/App.tsx`, 'x')),
  ).toBeUndefined();
  expect(await agent.terminal(`echo 3 > ${own}/App.tsx`)).toContain('App.tsx');
  await agent.terminal(`${git} -C ${own} commit -qam three`);
  await agent.check({ expect: 'no_change', reason: 'not merged yet' });
  await agent.reply();

  await agent.turn();
  await agent.terminal(`${git} -C ${own} status`);
  const merge = `${git} merge -q fix && ${git} worktree remove ${own}`;
  expect(await agent.terminal(merge, () => phone.setScreen(SCREENS.blank))).toBeUndefined();
  expect(await agent.verify()).toContain('BLANK');
});

test('source in a folder named coverage or target is noticed, and output there is not', async () => {
  const { agent } = await startPhone({ 'src/coverage/Plan.tsx': 'plan' });
  expect(await agent.terminal('mkdir coverage && echo x > coverage/base.css')).toBeUndefined();
  expect(await agent.terminal('echo x > src/coverage/Plan.tsx')).toContain('Plan.tsx');
  expect(await agent.terminal('mkdir -p ui/target && echo x > ui/target/Aim.tsx')).toContain(
    'Aim.tsx',
  );
  expect(await agent.terminal('echo x > ui/target/Bow.tsx')).toContain('Bow.tsx');
});

test("after index.html, an Astro page or Angular's template the agent must look", async () => {
  const { agent } = await startPhone();
  const note = await agent.terminal('echo x | tee index.html Shop.astro cart.component.html');
  for (const name of ['index.html', 'Shop.astro', 'cart.component.html'])
    expect(note).toContain(name);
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

test('a script that silently writes the same faulty picture again is warned again', async () => {
  const black = (await plainPng('#000', 400, 400)).toString('base64');
  const { agent } = await startPhone({ 'draw.sh': `echo ${black} | base64 -d > hero.png` });
  const again = /hero\.png: .*previous version: unchanged\..*WARNING: almost black/;
  expect(await agent.terminal('sh draw.sh')).toMatch(/hero\.png: .*WARNING: almost black/);
  expect(await agent.terminal('sh draw.sh')).toMatch(again);

  // In a later turn only git knows that the bytes are the same.
  await agent.terminal(`${git} init -q && ${git} add -A && ${git} commit -qm first`);
  await agent.reply();
  await agent.turn();
  expect(await agent.terminal('sh draw.sh')).toMatch(again);
  expect(await agent.reply()).toContain('A warning still stands on hero.png');
});
