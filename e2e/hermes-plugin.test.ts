// The plugin between real Hermes and the real app: a model that cannot see, and an app that fails.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { startSite } from './support/targets/site.ts';
import { call, imagesOf, startHermes } from './support/hermes/index.ts';

const page = (colour: string) =>
  `<h1>Checkout</h1><button style="padding: 24px; background: ${colour}">Place order</button>`;

test('a text-only model gets an analysis, and is sent back once when there is none', async () => {
  const site = await startSite({ '/': page('#2563eb') });
  const recolour = (colour: string) => [
    // A cold browser on a busy machine may miss the baseline that the edit takes by itself.
    call('glance_baseline'),
    call('write_file', { path: 'App.css', content: `button { background: ${colour} }` }),
    () => void (site.pages['/'] = page(colour)),
    call('glance_check'),
  ];
  let broken = false;
  const analyze = () => (broken ? Promise.reject(new Error('No.')) : 'The button is red.');
  await using hermes = await startHermes({ device: site.url, vision: false, analyze });
  const first = await hermes.turn('Go red', [...recolour('#dc2626'), 'Done.']);
  expect(first.outputs('glance_check')).toMatchObject([
    { images: [], json: { verdict: 'PASS', image_analysis: 'The button is red.' } },
  ]);
  expect(hermes.visionRequests.flat().flatMap(imagesOf)).toHaveLength(1);

  broken = true;
  await hermes.restart();
  const second = await hermes.turn('Go green', [
    ...recolour('#16a34a'),
    'Done.',
    'I did not see it.',
  ]);
  expect(second.outputs('glance_check')[0].json).toMatchObject({
    verdict: 'PASS',
    image_not_shown: expect.any(String),
  });
  expect(second.sentBack).toHaveLength(1);
});

test('the plugin starts the app, edits go through while it is frozen or dead, and it recovers', async () => {
  await using hermes = await startHermes({ coldStart: true });
  const write = (name: string) => call('write_file', { path: name, content: name });
  const pids = new Set<number>();
  const signal = (name: NodeJS.Signals) => async () => {
    const { pid } = (await hermes.runningApp())!;
    pids.add(pid);
    process.kill(pid, name);
  };
  const turn = await hermes.turn('Write', [
    ...[call('glance_check'), signal('SIGSTOP'), write('frozen.css'), write('still-frozen.css')],
    ...[signal('SIGCONT'), call('glance_baseline'), signal('SIGKILL')],
    async () => void (await expect.poll(hermes.runningApp).toBeUndefined()),
    ...[write('dead.css'), call('glance_check'), signal('SIGCONT'), 'Done.'],
  ]);
  for (const name of ['frozen.css', 'still-frozen.css', 'dead.css']) {
    expect(readFileSync(path.join(hermes.cwd, name), 'utf8')).toBe(name);
  }
  expect(turn.outputs().filter(({ json }) => json.error)).toEqual([]);
  expect(turn.outputs('glance_check').map(({ json }) => json.verdict)).toEqual([
    'NO_TARGET',
    'NO_TARGET',
  ]);
  expect(pids.size).toBe(2);
});
