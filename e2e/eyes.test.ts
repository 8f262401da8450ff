// Real Hermes, the plugin and the app, with a scripted model that acts only on what it reads.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { execa } from 'execa';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { makeFolder } from '../src/testing/folder.ts';
import { call, type Hermes, type Message, outputsIn, startHermes } from './support/hermes/index.ts';

/** Nothing in the command or its output names the file. */
const render = (source: string) =>
  call('terminal', {
    command: `name=promo; type=mp4; ffmpeg -v error -y -f lavfi -i ${source}s=640x360:d=3 "$(echo $name).$(echo $type)"`,
  });

/** Renders a black clip, and a good one only after reading a warning. */
function director(messages: Message[]) {
  const last = outputsIn(messages).at(-1);
  if (!last) return render('color=c=black:');
  return last.text.includes('WARNING') ? render('testsrc2=') : 'The promo is done.';
}

async function isBlack({ cwd }: Hermes) {
  const input = ['-i', path.join(cwd, 'promo.mp4')];
  const { stderr } = await execa('ffmpeg', [...input, '-vf', 'blackdetect', '-f', 'null', '-']);
  return stderr.includes('black_start');
}

test('under EYES_OFF=1 the agent keeps its black clip', async () => {
  await using hermes = await startHermes({ env: { EYES_OFF: '1' } });
  const turn = await hermes.turn('Make a promo', director);
  expect(turn.outputs().map(({ json }) => [json.exit_code, json.eyes])).toEqual([[0, undefined]]);
  expect(await isBlack(hermes)).toBe(true);
});

test('with the plugin the agent is warned, and fixes its black clip', async () => {
  await using hermes = await startHermes({ cwd: makeFolder().root });
  const turn = await hermes.turn('Make a promo', director);
  const [black, fixed] = turn.outputs('terminal').map(({ json }) => json);
  expect(black.exit_code).toBe(0);
  expect(black.eyes).toContain('WARNING: almost black, nearly empty frame, barely moves.');
  expect(black.eyes).toContain(`to look at: ${path.join(hermes.home, 'cache', 'images')}`);
  expect(fixed.eyes).toContain('something moves in 100% of half-seconds');
  expect(fixed.eyes).toContain('warnings gone: almost black');
  expect(await isBlack(hermes)).toBe(false);
});

test('a note on a write_file result leaves the gate working', async () => {
  const page = createServer((_, response) =>
    response.setHeader('content-type', 'text/html').end('<h1>Shop</h1><p>Welcome back.</p>'),
  );
  onTestFinished(() => page.close().closeAllConnections());
  await once(page.listen(0, '127.0.0.1'), 'listening');
  const device = `http://127.0.0.1:${(page.address() as AddressInfo).port}/`;
  await using hermes = await startHermes({ device });
  const black = { width: 400, height: 300, channels: 3, background: '#000' } as const;
  await sharp({ create: black }).toFile(path.join(hermes.cwd, 'hero.png'));

  const steps = [
    call('glance_baseline'),
    call('write_file', { path: 'hero.css', content: 'h1 { background: url(hero.png); }\n' }),
  ];
  const turn = await hermes.turn('Add the hero image', () => steps.shift() ?? 'Done.');
  const [{ json }] = turn.outputs('write_file');
  expect(json.bytes_written).toBeGreaterThan(0);
  expect(json.eyes).toMatch(/^\[eyes\] hero\.png: 400x300.*WARNING: almost black/);
  expect(turn.sentBack[0]).toContain('glance_check');
});
