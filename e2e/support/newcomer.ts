import { readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { inVenv } from '../../scripts/setup/python.mjs';
import { NO_DEVICES } from './targets/no-devices.ts';
import { startSite } from './targets/site.ts';
import { startDisplay } from './display.ts';
import { call, startHermes } from './hermes/index.ts';
import { pathWith } from './package.ts';
import { electronPath } from './window/index.ts';

/** What a newcomer does with an installed `glance`: the demo, the window, and a Hermes turn. */
export async function tryAsNewcomer(command: string, node: string): Promise<void> {
  const site = await startSite({ '/': '<h1>Total 42.00</h1>' });
  await using display = await startDisplay();
  const glance = (env, ...args) =>
    execa(command, args, {
      env: { ...env, PATH: pathWith(node) },
      extendEnv: false,
      reject: false,
    });

  await using hermes = await startHermes({
    device: site.url,
    coldStart: true,
    env: { ...NO_DEVICES, GLANCE_HERMES: inVenv('hermes') },
    plugin: async (env) => {
      expect((await glance(env, 'install', 'hermes')).stdout).toContain('Enabled');
    },
  });
  const turn = await hermes.turn('Charge for delivery', [
    call('glance_baseline'),
    call('write_file', { path: 'App.tsx', content: '// 47.00\n' }),
    () => void (site.pages['/'] = '<h1>Total 47.00</h1>'),
    'Done.',
    call('glance_check'),
    '```css\nbutton {}',
  ]);
  // A model that can see gets the verdict and the image in one result.
  const [{ json, images }] = turn.outputs('glance_check');
  expect(json).toMatchObject({ verdict: 'PASS', next: expect.any(String) });
  expect(images).toEqual([`data:image/png;base64,${readFileSync(json.compare_png, 'base64')}`]);
  expect(turn.response.replaceAll('"', '')).toBe(
    `\`\`\`css\nbutton {}\n\`\`\`\n\nMEDIA:${json.compare_png}`,
  );

  // This site answers 404 to Electron's download, as a closed network would refuse it.
  const offline = { ...hermes.env, ...display.env, ELECTRON_MIRROR: `${site.url}electron/` };
  const demo = await glance(offline, 'demo');
  expect(demo.stdout).toMatch(/NO_CHANGE[^]*ERROR_SCREEN[^]*BLANK[^]*PASS/);
  expect(demo).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('ELECTRON_MIRROR') });

  const unpacked = path.dirname(realpathSync(electronPath));
  const online = { ...offline, ELECTRON_OVERRIDE_DIST_PATH: unpacked };
  try {
    expect((await glance(online)).stdout).toContain('running with its window');
    // Reading text needs the worker's Node, sharp and the OCR data, all from the package.
    const pair = ['before', 'after'].map((side) =>
      path.join(import.meta.dirname, `../../fixtures/button-removed/${side}.png`),
    );
    expect((await glance(online, 'compare', ...pair)).stdout).toMatch(/^PASS +Removed "/);
  } finally {
    await glance(online, 'stop');
  }
  expect((await glance(hermes.env, 'uninstall', 'hermes')).exitCode).toBe(0);
  expect((await glance(hermes.env, 'history')).stdout).toContain('Total 47.00');
}
