// simctl can neither read a screen nor touch it, so that takes AXe or idb.
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { GlanceError } from '../../../shared/errors.ts';
import { findProgram } from '../../system/programs.ts';
import { type Controls, KEYS, type Point } from '../phone/controls.ts';
import { callTool, PROBE_LIMIT_MS } from '../tool.ts';
import { parseAccessibility } from './accessibility.ts';

export const INSTALL_AXE = 'brew install cameroncooke/axe/axe';
const SWIPE_SECONDS = '0.6';

/** The tool that reads and touches simulators, if one is installed. */
async function findDriver(): Promise<'axe' | 'idb' | undefined> {
  if (await findProgram('axe')) return 'axe';
  return (await findProgram('idb')) ? 'idb' : undefined;
}

export function iosControls(udid: string): Controls {
  /** Runs whichever is installed. Only AXe takes `input`. */
  async function drive(ways: Record<'axe' | 'idb', string[]>, signal: AbortSignal, input?: string) {
    const tool = await findDriver();
    if (!tool) throw new GlanceError(`That needs AXe or idb; run: ${INSTALL_AXE}`);
    const [verb = '', ...rest] = ways[tool];
    const args = [...(tool === 'idb' ? ['ui'] : []), verb, '--udid', udid, ...rest];
    return String(
      await callTool(tool, args, signal, undefined, tool === 'axe' ? input : undefined),
    );
  }
  const place = ({ x, y }: Point) => [x, y].map((n) => String(Math.round(n))) as [string, string];

  const controls: Controls = {
    hasReader: async () => (await findDriver()) !== undefined,

    async read(signal) {
      const ways = { axe: ['describe-ui'], idb: ['describe-all', '--nested'] };
      const elements = parseAccessibility(await drive(ways, signal));
      if (elements) return elements;
      throw new GlanceError('The simulator gave an empty tree.');
    },

    async tap(at, signal) {
      const [x, y] = place(at);
      await drive({ axe: ['tap', '-x', x, '-y', y], idb: ['tap', x, y] }, signal);
    },

    async swipe(from, to, signal) {
      const [[x, y], [toX, toY]] = [place(from), place(to)];
      const swipe = ['swipe', '--duration', SWIPE_SECONDS];
      const axe = [...swipe, '--start-x', x, '--start-y', y, '--end-x', toX, '--end-y', toY];
      await drive({ axe, idb: [...swipe, x, y, toX, toY] }, signal);
    },

    async press(keys, signal) {
      const codes = keys.map((key) => String(KEYS[key].ios));
      const axe = ['key-sequence', '--keycodes', codes.join(), '--delay', '0.01'];
      await drive({ axe, idb: ['key-sequence', ...codes] }, signal);
    },

    async type(text, signal) {
      await drive({ axe: ['type', '--stdin'], idb: ['text', '--', text] }, signal, text);
    },

    /** The system's own gesture, which unlike a guess at the button cannot press another. */
    async back(signal) {
      const { w, h } = (await controls.read(signal)).window.box;
      await controls.swipe({ x: 1, y: h / 2 }, { x: w * 0.8, y: h / 2 }, signal);
    },

    async openLink(url, signal) {
      await callTool('xcrun', ['simctl', 'openurl', udid, url], signal);
    },

    /** An install moves the app to a new folder, or at least writes its binaries. */
    async installOf(app, signal) {
      const args = ['simctl', 'get_app_container', udid, app];
      const folder = String(await callTool('xcrun', args, signal, PROBE_LIMIT_MS)).trim();
      const files = (await readdir(folder)).map((name) => stat(path.join(folder, name)));
      const written = (await Promise.all(files)).map(({ ctimeMs }) => ctimeMs);
      return `${path.basename(path.dirname(folder))} ${Math.max(...written)}`;
    },
  };
  return controls;
}
