// The peer: what an agent does to look by hand, with Playwright's MCP server.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { findBrowser } from '../src/main/capture/web/launch.ts';
import { PEER_MODULES } from './admin-template.ts';
import { pixelsOf } from './measure.ts';

interface PeerView {
  route: string;
  viewport: string;
  scheme?: string;
}

export async function startPeer(site: string) {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'glance-peer-'));
  const client = new Client({ name: 'bench', version: '0' });
  const args = [
    ...[path.join(PEER_MODULES, '@playwright/mcp/cli.js'), '--headless', '--isolated'],
    ...['--executable-path', await findBrowser(null), '--output-dir', folder],
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: folder }));
  let [viewport, scheme] = ['', 'light'];
  let cost = { text: 0, pixels: 0, snapshots: 0 };

  async function call(name: string, input: object = {}) {
    const { content, isError } = await client.callTool({
      name: `browser_${name}`,
      arguments: { ...input },
    });
    if (isError) throw new Error(`${name} failed: ${JSON.stringify(content)}`);
    for (const part of content) {
      if (part.type === 'text') cost.text += part.text.length;
      if (part.type === 'image') cost.pixels += pixelsOf(part.data);
    }
  }

  /** It resizes and changes the scheme only when it has to. */
  async function open(view: PeerView) {
    const [width, height] = view.viewport.split('x').map(Number);
    if (view.viewport !== viewport) await call('resize', { width, height });
    if ((view.scheme ?? 'light') !== scheme)
      await call('emulate_media', { colorScheme: view.scheme ?? 'light' });
    [viewport, scheme] = [view.viewport, view.scheme ?? 'light'];
    await call('navigate', { url: new URL(view.route, site).href });
  }

  return {
    async look(views: PeerView[]) {
      for (const view of views) {
        await open(view);
        await call('take_screenshot', { scale: 'css' });
        await call('console_messages', { level: 'error' });
      }
    },
    async clickAndLook(view: PeerView, target: string) {
      await open(view);
      await call('click', { target });
      await call('take_screenshot', { scale: 'css' });
    },
    /** What it has put in a model's context since it was last asked, and the snapshots it has saved. */
    takeCost() {
      const saved = readdirSync(folder).filter((name) => name.endsWith('.yml'));
      for (const file of saved.map((name) => path.join(folder, name))) {
        cost.snapshots += readFileSync(file, 'utf8').length;
        rmSync(file);
      }
      const taken = cost;
      cost = { text: 0, pixels: 0, snapshots: 0 };
      return taken;
    },
    async [Symbol.asyncDispose]() {
      await client.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
