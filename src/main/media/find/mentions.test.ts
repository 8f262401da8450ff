import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { ToolCall } from '../call.ts';
import { mentionsIn } from './mentions.ts';

const cwd = path.resolve('/project');

const pathsIn = (call: Partial<ToolCall>) =>
  mentionsIn({ cwd, texts: [], made: [], written: [], remote: false, deadline: 0, ...call }).flat();

test.for([
  ['ffmpeg -i in.txt out/a.mp4', 'out/a.mp4'],
  ['render --out=a.MP4', 'a.MP4'],
  ['say hi >voice.wav', 'voice.wav'],
  ['cp x "my clips/take 1.mov"', 'my clips/take 1.mov'],
  ['cp x my\\ clips/take\\ \\(1\\).mov', 'my clips/take (1).mov'],
  ['cp x "my clips"/a.mov', 'my clips/a.mov'],
  ["cp x 'it'\\''s.png'", "it's.png"],
  ["plt.savefig('../plot.svg')", '../plot.svg'],
  ['![chart](img/chart.webp).', 'img/chart.webp'],
  ['Wrote \u001b[32mdone.gif\u001b[0m', 'done.gif'],
  ['已保存到/tmp/图片.png。', '/tmp/图片.png'],
  ['保存しました：「動画.mp4」', '動画.mp4'],
  ['?? "caf\\303\\251.png"', 'café.png'],
  ['{"file": "caf\\u00e9.png"}', 'café.png'],
  ['MEDIA:/tmp/voice.ogg', '/tmp/voice.ogg'],
  ['open file:///tmp/my%20clip.webm', '/tmp/my clip.webm'],
  ['ffmpeg file:take:1.mp4', 'take:1.mp4'],
  ['ls ~/a.flac', path.join(os.homedir(), 'a.flac')],
  ['ls "$HOME/a.opus"', path.join(os.homedir(), 'a.opus')],
])('%j names %s, in arguments and results alike', ([text, file]) => {
  expect(pathsIn({ command: text })).toContain(path.resolve(cwd, file));
  expect(pathsIn({ texts: [`first line\n${text}\nlast line`] })).toContain(path.resolve(cwd, file));
});

test.for(['ls src/app.tsx', 'a.png.tmp b.pngx c.mp4_old d.move'])('%j names nothing', (command) => {
  expect(pathsIn({ command })).toEqual([]);
});

test('a URL is neither a local file nor a network share', () => {
  const paths = pathsIn({ texts: ['https://cdn.test/a.png'] });
  expect(paths.filter((file) => !file.includes('https'))).toEqual([]);
});

test('a relative path starts after cd, then in the call’s folder, then in the agent’s directory', () => {
  const paths = pathsIn({ folder: 'app', command: 'cd "my out" && touch a.png' });
  const folders = paths.filter((file) => path.basename(file) === 'a.png').map(path.dirname);
  expect(folders).toEqual(['app/my out', 'app', '.'].map((folder) => path.resolve(cwd, folder)));
});

test.for([
  ['OUT=renders; mkdir -p $OUT; ffmpeg -i x $OUT/b.mp4', 'renders/b.mp4'],
  ['export A="my clips" N=2 && B=$A/v$N\nrender "${B}/take_$N.mov"', 'my clips/v2/take_2.mov'],
  ['D=one; touch $D/a.png; D=two; touch $D/b.png', 'one/a.png'],
  ['D=one; touch $D/a.png; D=$D/two; touch $D/b.png', 'one/two/b.png'],
  ['D=out; cd "$D" && touch a.png', 'out/a.png'],
  ['D=$HOME/out; touch $D/a.png', path.join(os.homedir(), 'out/a.png')],
  ["D=out; touch '$D.png'", '$D.png'],
])('%j names %s, by the variables that it sets', ([command, file]) => {
  expect(pathsIn({ command })).toContain(path.resolve(cwd, file));
});

test('variables that keep doubling stay small', () => {
  const command = `A=xx; ${'A=$A$A; '.repeat(5000)} touch $A a.png`;
  expect(pathsIn({ command })).toContain(path.join(cwd, 'a.png'));
});

test('a session’s first command is traced back from where it ended', () => {
  expect(pathsIn({ command: 'touch a.png && cd project/' })).toContain(path.resolve('/a.png'));
});

test('with a remote terminal only files that tools wrote on this machine count', () => {
  const call = { command: 'ls /r/a.png', texts: ['/r/b.png'], remote: true };
  expect(pathsIn(call)).toEqual([]);
  expect(pathsIn({ ...call, made: ['https://cdn.test/a.png', '/h/a.png'] })).toEqual(['/h/a.png']);
});

test('any name is found, however a shell, a program or a URL writes it', () => {
  const unit = fc.constantFrom(...'abZ09 _-.,()[]&%#+=@!\'"éßжש图😀');
  const names = fc.string({ unit, minLength: 1, maxLength: 10 }).map((stem) => `x${stem}.mp4`);
  const writers = fc.constantFrom<(name: string) => string>(
    (name) => name,
    (name) =>
      `'${name.replaceAll("'", "'\\''")}'`.replace(/^(?=.*")(.*)$/, () => JSON.stringify(name)),
    (name) => name.replace(/[^\w.\P{ASCII}]/gu, '\\$&'),
    (name) => JSON.stringify(name),
    (name) => pathToFileURL(path.join(cwd, name)).href,
  );
  const before = fc.constantFrom('', 'Saved to ', 'a\nout=', 'ffmpeg -y -i in.mov -c copy ');
  const after = fc.constantFrom('', '.', ' (3 MB)', '\r\n', ', done');
  const found = fc.property(names, writers, before, after, (name, write, lead, tail) => {
    expect(pathsIn({ texts: [lead + write(name) + tail] })).toContain(path.join(cwd, name));
  });
  fc.assert(found, { seed: 1, numRuns: 2000 });
});

test('any text gives absolute paths that are safe to look up', () => {
  const piece = fc.oneof(
    fc.constantFrom(
      '.png',
      '.MP4',
      '\\',
      '\\u0000',
      '\\000',
      '%00',
      '%e',
      '"',
      '\0',
      '~',
      '//',
      'cd ',
      'file://',
    ),
    fc.string({ unit: 'binary', maxLength: 6 }),
  );
  const texts = fc.array(piece, { maxLength: 40 }).map((pieces) => pieces.join(''));
  let found = 0;
  const safe = fc.property(texts, texts, (command, other) => {
    for (const file of pathsIn({ command, folder: other, texts: [other] })) {
      found++;
      expect(path.isAbsolute(file) && !file.includes('\0'), file).toBe(true);
    }
  });
  fc.assert(safe, { seed: 2, numRuns: 2000 });
  expect(found).toBeGreaterThan(100);
});

test('a flood of names is bounded, and keeps both its ends', () => {
  const output = Array.from({ length: 100_000 }, (_, index) => `f${index}.png`).join(' ');
  const paths = pathsIn({ texts: [output] });
  expect(paths.length).toBeLessThan(5000);
  expect(paths).toContain(path.join(cwd, 'f0.png'));
  expect(paths).toContain(path.join(cwd, 'f99999.png'));
});
