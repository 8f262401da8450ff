// How long real Hermes waits for a glance_check of a phone that passes, image included.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Hermes, startHermes } from '../../e2e/support/hermes/index.ts';
import { NO_DEVICES } from '../../e2e/support/targets/no-devices.ts';
import { asAccessibility } from '../../e2e/support/targets/phone-app.ts';
import { startSimulator } from '../../e2e/support/targets/simulator.ts';
import { createTargets } from '../../src/main/capture/index.ts';
import { DEFAULT_SETTINGS } from '../../src/shared/settings.ts';
import { writeScript } from '../../src/testing/scripts.ts';
import { median, ROUNDS, type Row, time } from '../measure.ts';
import { phoneScreen } from '../screens.ts';

const CAPTURE_MS = 450;
const DUMP_MS = 2200;
const THINKING_MS = 4000;
/** In captures. */
const GOAL = 1.2;

export default async (): Promise<Row[]> => [await onPhone(false), await onPhone(true)];

async function onPhone(hasTree: boolean): Promise<Row> {
  await using running = new AsyncDisposableStack();
  const phone = running.adopt(await startSimulator(), (started) => started.close());
  phone.setLatency(CAPTURE_MS);
  const show = async (round: number) => {
    const screen = await phoneScreen(round);
    const [w, h] = [screen.readUInt32BE(16), screen.readUInt32BE(20)];
    const rows = Array.from({ length: 40 }, (_, at) => ({
      kind: 'text' as const,
      text: `Row ${at} of round ${round}`,
      box: { x: 0, y: (at * h) / 40, w, h: h / 40 },
    }));
    const tree = asAccessibility({ kind: 'group', box: { x: 0, y: 0, w, h }, children: rows });
    phone.setScreen(screen);
    return writeScript(phone.env.HOME, 'axe', `sleep ${DUMP_MS / 1000}; echo '${tree}'`);
  };
  const axe = await show(0);
  const env = {
    ...NO_DEVICES,
    GLANCE_XCRUN: phone.env.GLANCE_XCRUN,
    ...(hasTree && { GLANCE_AXE: axe }),
  };
  const hermes = running.use(await startHermes({ env, device: phone.udid }));
  await hermes.turn('Hello', ['Hello.']);
  await sleep(THINKING_MS);

  Object.assign(process.env, env);
  const never = new AbortController().signal;
  const targets = createTargets({ settings: () => DEFAULT_SETTINGS, log() {} });
  const target = (await targets.open(phone.udid, { trusted: true }, never))!;

  const [checks, captures, dumps]: number[][] = [[], [], []];
  for (let round = 0; round <= ROUNDS; round++) {
    await hermes.tool('write_file', { path: 'App.tsx', content: `// ${round}\n` });
    await Promise.all([show(round + 1), sleep(THINKING_MS)]);
    // The first edit comes before any tree has been read.
    checks.push(await timePass(hermes, hasTree && round > 0));
    dumps.push(await time(() => (hasTree ? target.phone!.read(never) : sleep(DUMP_MS))));
    captures.push(await time(() => target.capture(never)));
  }
  const [ours, capture, dump] = [checks, captures, dumps].map((all) => median(all.slice(1)));
  const what = `A passing check of a phone${hasTree ? ' with its tree' : ''}, ${THINKING_MS / 1000} s after the edit`;
  return hasTree
    ? { what, beside: `${GOAL} captures and one dump`, ours, peer: GOAL * capture + dump, goal: 1 }
    : { what, beside: 'one capture', ours, peer: capture, goal: GOAL };
}

async function timePass(hermes: Hermes, hasTree: boolean): Promise<number> {
  const { result, ms } = await hermes.tool('glance_check');
  const text = JSON.stringify(result);
  if (
    !text.includes('PASS') ||
    !text.includes('data:image') ||
    hasTree !== text.includes('of round')
  ) {
    throw new Error(`Expected a PASS with its image, but got ${text.slice(0, 400)}`);
  }
  return ms;
}
