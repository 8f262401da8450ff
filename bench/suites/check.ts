// How long real Hermes waits for a glance_check that passes, image included.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Hermes, startHermes } from '../../e2e/support/hermes/index.ts';
import { createTargets } from '../../src/main/capture/index.ts';
import { NO_DEVICES } from '../../e2e/support/targets/no-devices.ts';
import { startSimulator } from '../../e2e/support/targets/simulator.ts';
import { DEFAULT_SETTINGS } from '../../src/shared/settings.ts';
import { median, type Row, time } from '../measure.ts';
import { phoneScreen } from '../screens.ts';

const ROUNDS = 9;
const CAPTURE_MS = 450;
const THINKING_MS = 4000;

export default async (): Promise<Row[]> => [await onPhone()];

async function onPhone(): Promise<Row> {
  await using running = new AsyncDisposableStack();
  const phone = running.adopt(await startSimulator(), (started) => started.close());
  phone.setLatency(CAPTURE_MS);
  phone.setScreen(await phoneScreen(0));
  const env = { ...NO_DEVICES, GLANCE_XCRUN: phone.env.GLANCE_XCRUN };
  const hermes = running.use(await startHermes({ env, device: phone.udid }));
  await hermes.turn('Hello', ['Hello.']);

  Object.assign(process.env, env);
  const never = new AbortController().signal;
  const targets = createTargets({
    settings: () => DEFAULT_SETTINGS,
    log() {},
    
  });
  const target = await targets.open(phone.udid, { trusted: true }, never);

  const [checks, captures]: number[][] = [[], []];
  for (let round = 0; round <= ROUNDS; round++) {
    const screen = await phoneScreen(round + 1);
    await hermes.tool('write_file', { path: 'App.tsx', content: `// ${round}\n` });
    phone.setScreen(screen);
    await sleep(THINKING_MS);
    checks.push(await timePass(hermes));
    await sleep(THINKING_MS);
    captures.push(await time(() => target.capture(never)));
  }
  return {
    what: `A passing check of a phone, ${THINKING_MS / 1000} s after the edit`,
    beside: 'one capture',
    ours: median(checks.slice(1)),
    peer: median(captures.slice(1)),
    goal: 1.2,
  };
}

async function timePass(hermes: Hermes): Promise<number> {
  const { result, ms } = await hermes.tool('glance_check');
  const text = JSON.stringify(result);
  if (!text.includes('PASS') || !text.includes('data:image')) {
    throw new Error(`Expected a PASS with its image, but got ${text.slice(0, 400)}`);
  }
  return ms;
}
