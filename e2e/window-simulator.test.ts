import { onTestFinished, test } from 'vitest';
import { NO_DEVICES } from './support/targets/no-devices.ts';
import { startSimulator } from './support/targets/simulator.ts';
import { makeHermesHome } from './support/hermes/home.ts';
import { fixturePair } from './support/window/scenes.ts';
import {
  button,
  expectAccessible,
  readDetails,
  section,
  shownEntry,
  toastOf,
} from './support/window/user.ts';
import { expect, openWindow } from './support/window/index.ts';

test('doctor finds a second simulator once it is booted, and the one picked there is checked', async () => {
  const simulator = await startSimulator();
  onTestFinished(simulator.close);
  const { before, after } = fixturePair('button-removed');
  simulator.setScreen(before);
  simulator.shutDown();
  await using home = await makeHermesHome({
    ...NO_DEVICES,
    GLANCE_XCRUN: simulator.env.GLANCE_XCRUN,
  });
  await using glance = await openWindow({ env: home.env });
  const { page } = glance;
  const doctorDone = () => expect(button(page, 'Run again')).toHaveAttribute('aria-busy', 'false');

  await button(page, 'Doctor').click();
  await expect(section(page, 'Target')).toContainText('Apple Watch');
  await expect(section(page, 'Target')).not.toContainText('iPhone');
  await doctorDone();
  simulator.boot();
  await button(page, 'Run again').click();
  await button(page, /^Pin iPhone 17 Pro/).click();
  await expect(button(page, /^Pinned iPhone 17 Pro/)).toHaveAttribute('aria-pressed', 'true');
  expect((await glance.call('settings.get', {})).target).toBe(simulator.udid);
  await expect(page.getByRole('img', { name: 'The test shot' })).toBeVisible();
  await doctorDone();
  await expectAccessible(glance);

  await button(page, 'Baseline').click();
  await expect(toastOf(page)).toContainText('iPhone 17 Pro');
  simulator.setScreen(after);
  await button(page, 'Check').click();
  await expect(shownEntry(page).locator('.badge')).toHaveText('Pass');
  await expect(await readDetails(page)).toContainText(simulator.udid);
  expect(glance.faults).toEqual([]);
});
