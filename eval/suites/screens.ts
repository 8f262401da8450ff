import { DEVICES } from '../../e2e/support/screens/devices.ts';
import { degrade, openStudio, screenOf } from '../../e2e/support/screens/studio.ts';
import { inspect } from '../../src/main/judge/health/index.ts';
import { ERRORS } from '../screens/errors.ts';
import type { Example } from '../screens/example.ts';
import { LOOKALIKES } from '../screens/lookalikes.ts';
import { readingOf, saveReadings } from '../screens/readings.ts';

/** Judges only the first picture of each example, and keeps its text for the tests. */
const IS_RECORDING = Boolean(process.env.GLANCE_EVAL_RECORD);

/** Every drawn error screen and lookalike, on each of its devices. */
export default async function scoreScreens(): Promise<boolean> {
  const tally = { errors: 0, caught: 0, lookalikes: 0, alarms: 0 };
  const readings = [];
  const studio = await openStudio();
  try {
    for (const example of [...ERRORS, ...LOOKALIKES]) {
      const { name, body, dark, says } = example;
      for (const { on, form, isFirst } of picturesOf(example)) {
        const device = DEVICES[on];
        const exact = await studio.shoot(body, device, { dark });
        const screen = await screenOf(
          form === 'jpeg' ? await degrade(exact, Math.min(1, 1.5 / device.scale)) : exact,
        );
        // The JPEG stands for a file from elsewhere, whose platform nobody tells.
        const platform = form === 'exact' ? device.platform : undefined;
        const { problem } = await inspect(screen, { platform, thorough: true });
        const isQuoted = !isFirst || !says || says.test(problem?.reason ?? '');
        const right = problem?.verdict === (says && 'ERROR_SCREEN') && isQuoted;
        tally[says ? 'errors' : 'lookalikes']++;
        if (says && right) tally.caught++;
        if (!says && !right) tally.alarms++;
        if (!right) console.log(`  MISS ${name}, ${on}, ${form}. ${problem?.reason ?? ''}`);
        if (isFirst) readings.push(await readingOf(example, screen, device.platform));
      }
    }
  } finally {
    await studio.close();
  }
  if (IS_RECORDING) await saveReadings(readings);
  const { errors, caught, lookalikes, alarms } = tally;
  console.log(`screens: ${caught}/${errors} errors, ${alarms} false alarms in ${lookalikes}`);
  return caught === errors && alarms === 0;
}

/** The first must also be quoted rightly. */
const picturesOf = ({ on: devices }: Example) => [
  { on: devices[0]!, form: 'exact', isFirst: true },
  ...(IS_RECORDING ? [] : devices).map((on, index) => ({
    on,
    form: index % 2 === 0 ? 'jpeg' : 'exact',
    isFirst: false,
  })),
];
