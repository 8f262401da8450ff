import { inspect } from '../../../src/main/judge/health/index.ts';
import { DEVICES } from '../../../e2e/support/screens/devices.ts';
import { ERRORS, LOOKALIKES } from '../screens/gallery.ts';
import { degrade, openStudio, screenOf } from '../../../e2e/support/screens/studio.ts';

/** Every rendered error screen and lookalike on each of its devices, in turn a small JPEG and exact. */
export default async function scoreScreens(): Promise<boolean> {
  const tally = { errors: 0, caught: 0, lookalikes: 0, alarms: 0 };
  const studio = await openStudio();
  try {
    for (const { name, body, on, dark, says } of [...ERRORS, ...LOOKALIKES]) {
      for (const [index, deviceName] of on.entries()) {
        const device = DEVICES[deviceName];
        const exact = await studio.shoot(body, device, { dark });
        // The unit tests judge the first device's exact picture.
        const form = index % 2 === 0 ? 'jpeg' : 'exact';
        const image =
          form === 'jpeg' ? await degrade(exact, Math.min(1, 1.5 / device.scale)) : exact;
        // The JPEG stands for a file from elsewhere, whose platform nobody tells.
        const platform = form === 'exact' ? device.platform : undefined;
        const { problem } = await inspect(await screenOf(image), { platform, thorough: true });
        const right = problem?.verdict === (says && 'ERROR_SCREEN');
        tally[says ? 'errors' : 'lookalikes']++;
        if (says && right) tally.caught++;
        if (!says && !right) tally.alarms++;
        if (!right) console.log(`  MISS ${name}, ${deviceName}, ${form}. ${problem?.reason ?? ''}`);
      }
    }
  } finally {
    await studio.close();
  }
  const { errors, caught, lookalikes, alarms } = tally;
  console.log(`screens: ${caught}/${errors} errors, ${alarms} false alarms in ${lookalikes}`);
  return caught === errors && alarms === 0;
}
