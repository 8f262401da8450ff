import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { makeFolder } from '../../../testing/folder.ts';
import { TurnTexts } from './turn-texts.ts';
import { WorkTree } from './work-tree.ts';

const git = 'git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false';
const never = new AbortController().signal;

async function watch(files: object, { setUp = 'true', cold = false } = {}) {
  const folder = makeFolder(files);
  const shell = (command) => execa(command, { shell: true, cwd: folder.at('app') });
  await shell(setUp);
  // File times are coarser than the clock.
  await sleep(20);
  const tree = new WorkTree(folder.at('app'));
  onTestFinished(() => tree.watcher.close());
  if (!cold) await tree.watcher.take(Date.now() + 60_000, never);
  const names = (changes) => changes.map(({ path }) => path.slice(folder.at('app').length + 1));
  const run = async (command, signal = never) => {
    const from = Date.now() - 10;
    await shell(command);
    const to = Date.now();
    const { edited, written } = await tree.changes({ from, to }, signal);
    return { edited: names(edited).sort(), written: names(written).sort() };
  };
  return { ...folder, tree, shell, run };
}

const REPOSITORY = { setUp: `${git} init -q -b main && ${git} add -A && ${git} commit -qm first` };

test('new folders are followed to any depth, also when they are moved in', async () => {
  const { run } = await watch({ 'app/a.css': '', 'outside/deep/b.css': '' });
  expect((await run('mkdir -p x/y/z && echo 1 > x/y/z/A.tsx')).edited).toEqual(['x/y/z/A.tsx']);
  expect((await run('echo 2 > x/y/z/A.tsx')).edited).toEqual(['x/y/z/A.tsx']);
  expect((await run('mv ../outside moved')).edited).toEqual(['moved/deep/b.css']);
});

test('packages, caches and files that came and went are no edits, and output is told apart', async () => {
  const { run } = await watch({ 'app/.gitignore': 'gen', 'app/src/build/a.css': '' }, REPOSITORY);
  const command =
    'mkdir -p node_modules/x .next gen; echo 1 | tee node_modules/x/a.css .next/a.css gen/a.png t src/build/a.css; rm t';
  expect(await run(command)).toEqual({ edited: ['src/build/a.css'], written: ['gen/a.png'] });
});

test('a checkout is no edit, though the last command made a commit in the same second', async () => {
  // A date ahead of the clock stands for that second, however slow the machine is.
  const commit = `GIT_COMMITTER_DATE=2099-01-01T00:00:00 ${git} commit -qam next`;
  const setUp = `${REPOSITORY.setUp} && ${git} checkout -qb other && echo 2 > a.css && ${commit}`;
  const { run } = await watch({ 'app/a.css': '1', 'app/b.css': '1' }, { setUp });
  expect((await run(`${git} checkout -q main`)).edited).toEqual([]);
  expect((await run(`echo 2 > a.css && ${commit} -m again`)).edited).toEqual(['a.css']);
  expect((await run(`echo 2 > b.css && ${commit} && ${git} gc -q`)).edited).toEqual(['b.css']);
});

test("git's writes are the agent's only where they move a commit of its session", async () => {
  const commit = (file, by = git) => `echo 2 > ${file} && ${by} commit -qam ${file}`;
  const setUp = `${REPOSITORY.setUp} && ${git} checkout -qb work && ${commit('old.css')} && ${git} checkout -q main`;
  const files = { 'app/old.css': '', 'app/own.css': '', 'app/theirs.css': '' };
  const { run, shell } = await watch(files, { setUp });
  const theirs = commit('theirs.css', `${git} -c user.email=other@example.com`);
  await shell(
    `${git} worktree add -q ../work work && cd ../work && ${commit('own.css')} && ${theirs}`,
  );
  expect(await run(`${git} merge -q work`)).toEqual({ edited: [], written: ['own.css'] });
});

test('a folder named coverage beside a manifest is source once git tracks it', async () => {
  const files = {
    'app/manage.py': '',
    'app/coverage/plan.css': '',
    'app/target/a.css': '',
    'app/.gitignore': 'target',
  };
  const { run } = await watch(files, REPOSITORY);
  const changes = await run('echo 1 | tee coverage/plan.css target/a.css');
  expect(changes).toEqual({ edited: ['coverage/plan.css'], written: [] });
});

test('a tracked hidden folder is source if it lies among the source, or is mostly UI', async () => {
  const files = {
    'app/manage.py': '',
    'app/.idea/db.ts': '',
    'app/.idea/template.tsx': '',
    'app/.dumi/theme.css': '',
    'app/src/.server/db.ts': '',
    'app/src/.cache/db.ts': '',
    'app/.gitignore': '.cache',
  };
  const { run } = await watch(files, REPOSITORY);
  const changes = await run(
    'echo 1 | tee .dumi/theme.css .idea/db.ts src/.server/db.ts src/.cache/db.ts',
  );
  expect(changes).toEqual({ edited: ['.dumi/theme.css', 'src/.server/db.ts'], written: [] });
});

test('an edit behind a link is an edit of the project', async () => {
  const files = { 'app/a.css': '', 'kit/Button.tsx': '', 'theme.css': '' };
  const setUp = `ln -s ../kit kit && ln -s ../theme.css theme.css && ${REPOSITORY.setUp}`;
  const { run, tree, at } = await watch(files, { setUp });
  expect((await run('echo 1 > ../kit/Button.tsx')).edited).toEqual(['kit/Button.tsx']);
  expect((await run('echo 1 > theme.css')).edited).toEqual(['theme.css']);
  await run('mkdir ../icons && ln -s ../icons icons');
  expect((await run('echo 1 > ../icons/a.svg')).edited).toEqual(['icons/a.svg']);
  expect(tree.watcher.pathInProject(at('kit/Button.tsx'))).toBe(at('app/kit/Button.tsx'));
});

test('an edit is noticed past 20,000 paths, and beside a git status of over 4 MB', async () => {
  const { at, shell, tree } = await watch({ 'app/z/z/App.tsx': 'one' }, REPOSITORY);
  await tree.watcher.close();
  fs.mkdirSync(at('app/data'));
  for (let n = 0; n < 21_000; n++)
    fs.linkSync(at('app/z/z/App.tsx'), at(`app/data/${n}`.padEnd(220, 'x')));
  await sleep(20);
  const large = new WorkTree(at('app'));
  onTestFinished(() => large.watcher.close());
  const from = Date.now() - 10;
  // More files than git is asked about by name.
  await shell('for n in $(seq 150); do echo 1 > z/z/$n.css; done');
  const { edited } = await large.changes({ from, to: Date.now() }, never);
  expect(edited).toHaveLength(150);
});

test('a command that began before the watcher did is caught up on, or it throws', async () => {
  const { tree, at } = await watch({ 'app/a.css': '' }, { cold: true });
  const span = { from: 0, to: Date.now() };
  await expect(tree.changes(span, AbortSignal.abort())).rejects.toThrow();
  expect((await tree.changes(span, never)).edited).toMatchObject([{ path: at('app/a.css') }]);
});

test("what a command in the background writes later is written, though it may be the user's", async () => {
  const { tree, write } = await watch({ 'app/a.css': '' });
  tree.expectWritesFrom(Date.now() - 10);
  const path = write('app/a.css', 'later');
  await expect
    .poll(async () => (await tree.changes(undefined, never)).written)
    .toMatchObject([{ path }]);
});

test("a turn's texts are those from its start, without ignored and binary files", async () => {
  const files = { 'app/.gitignore': 'gen', 'app/clean.css': 'one', 'app/dirty.css': 'one' };
  const { at, write } = await watch(files, REPOSITORY);
  write('app/dirty.css', 'two');
  const texts = new TurnTexts(at('app'));
  await texts.willEdit([at('app/dirty.css')]);
  texts.edited([at('app/clean.css')]);
  await texts.collect();
  const edits = {
    'clean.css': 'three',
    'dirty.css': 'three',
    'new.css': 'new',
    'gen/a': 'x',
    'a.bin': '\0',
  };
  texts.edited(Object.entries(edits).map(([name, text]) => write(`app/${name}`, text)));
  expect(await texts.collect()).toEqual([
    { path: at('app/clean.css'), before: 'one', after: 'three' },
    { path: at('app/dirty.css'), before: 'two', after: 'three' },
    { path: at('app/new.css'), before: null, after: 'new' },
  ]);
  write('app/.git/index', 'damaged');
  expect(await texts.collect()).toEqual([]);
  expect((await texts.lines()).get(at('app/dirty.css'))).toMatchObject({ added: 'three' });
});
