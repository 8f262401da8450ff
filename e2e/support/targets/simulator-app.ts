// Puts an app on the stand-in simulator, behind stand-ins for AXe and idb.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { asAccessibility, type PhoneApp, POINT } from './phone-app.ts';
import type { startSimulator } from './simulator.ts';

type Simulator = Awaited<ReturnType<typeof startSimulator>>;

/** `tool` is the path to give as `GLANCE_AXE` or `GLANCE_IDB`. It knows the words of both. */
export async function runOnSimulator(simulator: Simulator, app: PhoneApp) {
  const state = { appearance: 'light', calls: [] as string[][] };

  async function answer(words: string[], input: string): Promise<string | undefined> {
    state.calls.push(words);
    if (words[0] === 'simctl') {
      const [, verb, , first = '', second] = words;
      if (verb === 'io') simulator.setScreen(await app.screenshot());
      if (verb === 'openurl' && !(await app.open(first))) throw new Error('No such scheme.');
      if (verb === 'ui' && second) await app.setDark((state.appearance = second) === 'dark');
      return verb === 'ui' ? state.appearance : '';
    }
    const [verb = '', flag, udid, ...rest] = words.slice(words[0] === 'ui' ? 1 : 0);
    if (flag !== '--udid' || udid !== simulator.udid) throw new Error('No such simulator.');
    const numbers = rest.flatMap((word) => word.split(',')).filter((word) => /^\d+$/.test(word));
    const [x = 0, y = 0, toX = 0, toY = 0] = numbers.map((word) => Number(word) * POINT);
    if (verb.startsWith('describe-')) return asAccessibility(await app.views());
    if (verb === 'tap') await app.tap(x, y);
    if (verb === 'swipe') await (x < 10 && toX > x ? app.back() : app.swipe(toY - y));
    if (verb === 'type' || verb === 'text') await app.type(verb === 'type' ? input : rest.at(-1)!);
    for (const code of verb === 'key-sequence' ? numbers : [])
      if (code === '40' || code === '42') await app.press(code === '40' ? 'Enter' : 'Backspace');
    return '';
  }

  const server = http.createServer(async (request, response) => {
    const words = (await text(request)).split('\0');
    await answer(words.slice(0, -1), words.at(-1)!).then(
      (output) => response.end(output),
      () => response.writeHead(500).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const tool = path.join(simulator.env.HOME, 'app');
  const send = `curl --silent --show-error --fail --noproxy '*' --data-binary @- ${url}`;
  fs.writeFileSync(tool, `#!/bin/sh\n{ printf '%s\\0' "$@"; cat; } | ${send}\n`, { mode: 0o755 });
  return { tool, state, close: () => void server.close().closeAllConnections() };
}
