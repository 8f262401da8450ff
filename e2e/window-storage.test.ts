import { existsSync } from 'node:fs';
import path from 'node:path';
import sharp from 'sharp';
import { test } from 'vitest';
import { button, expectAccessible, rowOf, section, toastOf } from './support/window-user.ts';
import { expect, openWindow } from './support/window.ts';

test('"Free space" tells first, then deletes what is past the limit and spares the pinned', async () => {
  await using glance = await openWindow();
  const { page, call } = glance;
  // Noise does not compress, so either entry alone is past the limit. They are also too new for
  // the app's own passes to take.
  async function addEntry(name: string) {
    const file = path.join(glance.env.HOME, name);
    const noise = { type: 'gaussian', mean: 128, sigma: 60 } as const;
    await sharp({ create: { width: 700, height: 700, channels: 3, background: '#000', noise } })
      .png()
      .toFile(file);
    return call('compare', { before: file, after: file });
  }
  const kept = await addEntry('kept.png');
  const spare = await addEntry('spare.png');
  await call('history.pin', { id: kept.check_id, pinned: true });

  await button(page, 'Settings').click();
  await page.getByRole('spinbutton', { name: 'MB' }).fill('1');
  await page.keyboard.press('Enter');
  await expect.poll(() => call('settings.get', {})).toMatchObject({ retention_mb: 1 });

  await button(page, 'Free space…').click();
  await expect(page.getByRole('dialog')).toContainText(/Free [\d.]+ MB\?.*: 1 entry and \d files?/);
  await expectAccessible(glance);
  await button(page, 'Cancel').click();
  expect(await call('storage.usage', {})).toMatchObject({ entries: 2 });

  await button(page, 'Free space…').click();
  await button(page, 'Delete').click();
  await expect(toastOf(page)).toContainText(/Freed [\d.]+ MB/);
  await expect(section(page, 'History')).toContainText('1 entry, ');
  await expect(rowOf(page, spare.check_id)).toBeHidden();
  await expect(rowOf(page, kept.check_id)).toBeVisible();
  expect([kept, spare].map(({ after_png }) => existsSync(after_png!))).toEqual([true, false]);
  expect(glance.faults).toEqual([]);
});
