import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { madeBy } from './index.ts';

const SOURCES = 'abcdef'.split('').map((name) => `shop/src/${name}.ts`);

/** The files that count as the agent's, after a command wrote `written` and printed `texts`. */
async function workOf(command: string, written: string[], texts: string[] = []) {
  // A project may itself lie in a folder with a tool's name.
  const base = mkdtempSync(path.join(os.tmpdir(), 'glance-written-'));
  onTestFinished(() => rmSync(base, { recursive: true }));
  const root = path.join(base, 'build', '.cache');
  const at = (file: string) => path.join(root, file);
  for (const file of ['public/logo.png', ...written, ...texts]) {
    mkdirSync(path.dirname(at(file)), { recursive: true });
    writeFileSync(at(file), 'x');
  }
  const call = { cwd: root, command, texts, made: [], remote: false, deadline: 0 };
  const made = await madeBy({ ...call, written: written.map(at) }, { project: root });
  return made?.map((file) => path.relative(root, file.path)).sort();
}

test.for<[string, string[], string[]]>([
  ['python plot.py', ['plot.png', 'data.csv'], ['plot.png']],
  ['python plot.py', ['out/plot.png', 'out/report.html', 'out/data.json'], ['out/plot.png']],
  ['make', ['build/paper.pdf', 'build/paper.aux'], ['build/paper.pdf']],
  ['npm run build', ['public/og.png', 'dist/og.png'], ['public/og.png']],
  ['npm i sharp && node icon.js', ['package.json', 'package-lock.json', 'icon.png'], ['icon.png']],
  ['./deploy.sh', ['web/dist/assets/a-1x.svg', 'web/dist/assets/a.js', 'b.svg'], ['b.svg']],
  ['npm run build && render -o dist/a.mp4', ['dist/a.mp4', 'dist/b.png'], ['dist/a.mp4']],
  [
    'manim a.py',
    ['media/videos/A.mp4', 'media/videos/partial_movie_files/1.mp4', 'media/Tex/1.svg'],
    ['media/videos/A.mp4'],
  ],
  ['cp -r public dist', ['dist/logo.png'], []],
  ['pytest --cov', ['htmlcov/favicon.png', '.next/static/a.png'], []],
  ['npm create vite shop', ['shop/package.json', ...SOURCES, 'shop/src/react.svg'], []],
])('`%s`, writing %j, made %j', async ([command, written, work]) => {
  expect(await workOf(command, written)).toEqual(work);
});

test('files that a build or a checkout merely lists are not the agent’s either', async () => {
  expect(await workOf('npm run build', [], ['dist/assets/logo.svg'])).toEqual([]);
  expect(await workOf('git pull', [], ['docs/shot.png'])).toEqual([]);
  expect(await workOf('./draw', [], ['docs/shot.png'])).toEqual(['docs/shot.png']);
});

test('a call with no media in it is not looked into', async () => {
  expect(await workOf('make', ['a.c', 'plot.png.tmp'])).toBeUndefined();
});
