import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import sharp from 'sharp';
import { onTestFinished, test } from 'vitest';
import { dataDirOf } from '../src/main/system/homes.ts';
import { writeScript } from '../src/testing/scripts.ts';
import { startSite } from './support/targets/site.ts';
import { freshWindow } from './support/window/fresh.ts';
import { callerOf, expect, type GlanceWindow } from './support/window/index.ts';
import {
  button,
  choose,
  expectAccessible,
  readDetails,
  rowOf,
  rowsOf,
  section,
  shownEntry,
  toastOf,
  watchFileManager,
} from './support/window/user.ts';

let glance: GlanceWindow;
let page: GlanceWindow['page'];

freshWindow((fresh) => ({ page } = glance = fresh));

const settings = () => glance.call('settings.get', {});
const findings = () => section(page, 'Findings').getByRole('listitem');
const plugin = () => page.locator('[data-finding=plugin]');
const doctorDone = () => expect(button(page, 'Run again')).toHaveAttribute('aria-busy', 'false');

test("the first run leads to doctor, which shows the command's findings, faults first, with their fixes", async () => {
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('See what your agent made');
  await expectAccessible(glance);
  const arriving = page.waitForFunction(() =>
    document.querySelector('.finding + .finding .spinner'),
  );
  await button(page, 'Set up with Doctor').click();
  await arriving;
  await doctorDone();

  const expected = await glance.call('doctor', { hermes_home: glance.env.HERMES_HOME });
  const statuses = findings().locator('> svg');
  const labels = { fault: 'Fault', note: 'Note', ok: 'Fine' };
  expect(await statuses.evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel))).toEqual(
    Object.entries(labels).flatMap(([status, label]) =>
      expected.findings.flatMap((finding) => (finding.status === status ? label : [])),
    ),
  );
  const fixed = findings().filter({ has: page.locator('.fix') });
  expect((await fixed.locator('.fix').allTextContents()).sort()).toEqual(
    expected.findings.flatMap(({ fix }) => fix ?? []).sort(),
  );
  expect(await fixed.count()).toBeGreaterThan(0);
  await expect(fixed.filter({ hasNot: page.getByRole('button') })).toHaveCount(0);
  await expectAccessible(glance);

  const revealed = await watchFileManager(glance);
  await button(page, 'Show the log').click();
  await expect.poll(revealed).toBe(expected.log);
});

test('Baseline says so when there is nothing to look at', async () => {
  await button(page, 'Baseline').click();
  await toastOf(page).getByRole('button', { name: 'Open Doctor' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Doctor');
});

test('still offers the demo after a check that found nothing, and plays it', async () => {
  await button(page, 'Check').click();
  await expect(rowsOf(page)).toContainText(['No target']);
  const inProgress = page.waitForFunction(() =>
    document.querySelector('.activities')?.textContent.includes('Checking'),
  );
  await button(page, 'Play the demo').click();
  await inProgress;
  await expect(rowsOf(page).locator('strong')).toContainText(
    ['Pass', 'Error screen', 'No change'],
    { timeout: 110_000 },
  );
  await expect(shownEntry(page).locator('.badge')).toHaveText(['Passed', 'Pass']);
  await expect(page.getByRole('status', { name: 'In progress' })).toBeEmpty();
  await button(page, /profiles and more/).click();
  await expect(page.getByRole('menuitem', { name: 'Play the demo' })).toBeVisible();
});

test('pins a target in doctor, shows its test shot, and checks it by hand', async () => {
  const site = await startSite({ '/': '<h1>Opening soon</h1>' });
  await button(page, 'Doctor').click();
  await page.getByRole('textbox', { name: 'Target to pin' }).fill(site.url);
  await page.keyboard.press('Enter');
  await expect(findings().getByRole('figure')).toHaveText(/^\d+ ms$/);
  await expect(page.getByRole('img', { name: 'The test shot' })).not.toHaveJSProperty(
    'naturalWidth',
    0,
  );
  expect((await settings()).target).toBe(site.url);
  await doctorDone();
  await expectAccessible(glance);

  await button(page, 'Baseline').click();
  await expect(toastOf(page)).toContainText(/baseline of/i);
  site.pages['/'] = '<h1>Open today</h1>';
  await button(page, 'Check').click();
  await expect(shownEntry(page).locator('.badge')).toHaveText('Pass');
  await expect(await readDetails(page)).toContainText(`Target${site.url}`);

  await button(page, 'Doctor').click();
  await page.getByRole('button', { name: /^Pinned /, pressed: true }).click();
  await expect.poll(async () => (await settings()).target).toBeNull();
  await doctorDone();
});

test('shows and changes the settings, retention among them, and refuses a bad one', async () => {
  await page.keyboard.press('ControlOrMeta+,');
  const days = page.getByRole('spinbutton', { name: 'days' });
  await expect(days).toHaveValue('30');
  await expect(section(page, 'History')).toContainText(/\d entries, /);
  await expectAccessible(glance);

  for (const refused of ['0', '1.5', '']) {
    await days.fill(refused);
    await days.press('Enter');
    await expect(days).toHaveValue('30');
    await expect(toastOf(page)).toContainText('a whole number, 1 or more. This one stays at 30.');
  }
  await days.fill('7');
  await page.getByRole('switch', { name: 'Limit the size' }).click();
  await page.getByRole('switch', { name: 'Attach the image to the reply' }).click();
  await page.getByRole('textbox', { name: 'Allowed hosts' }).fill('one.test, two.test');
  await page.keyboard.press('Enter');
  await expect.poll(settings).toMatchObject({
    retention_days: 7,
    retention_mb: null,
    attach: false,
    allowed_hosts: ['one.test', 'two.test'],
  });

  const cdp = page.getByRole('textbox', { name: 'Your own browser' });
  await cdp.fill('9222');
  await cdp.press('Enter');
  await expect(cdp).toHaveValue('');
  await page.getByRole('combobox', { name: 'A new defect' }).selectOption('Is a warning');
  await page.getByRole('switch', { name: 'Keep prompts, replies and diffs' }).click();
  await expect.poll(settings).toMatchObject({ defects: 'warn', turn_details: false });

  await glance.call('settings.set', { vision: false });
  await expect(page.getByRole('switch', { name: 'Show the agent its work' })).not.toBeChecked();
  await button(page, 'Free space…').click();
  await expect(toastOf(page)).toContainText('within the limits');
});

test('switches to another Hermes profile in place, and installs the plugin there', async () => {
  const work = path.join(glance.env.HERMES_HOME, '..', 'wörk day');
  const { check_id: own } = await glance.call('check', {});
  await mkdir(work, { recursive: true });
  await choose(page, /profiles and more/, 'wörk day');
  await button(page, 'wörk day: profiles and more').waitFor();
  await expect(page.getByText('No checks yet')).toBeVisible();
  expect(await callerOf(dataDirOf(work))('status', {})).toMatchObject({ host: 'window' });
  await expect(glance.call('status', {})).rejects.toThrow('No app serves');

  await button(page, 'Doctor').click();
  await button(page, 'Install plugin').click();
  await expect(plugin().getByRole('status')).toContainText(work);
  expect(existsSync(path.join(work, 'plugins', 'glance', 'plugin.yaml'))).toBe(true);
  expect(existsSync(path.join(glance.env.HERMES_HOME, 'plugins'))).toBe(false);

  await choose(page, /profiles and more/, path.basename(glance.env.HERMES_HOME));
  await expect(rowOf(page, own)).toBeVisible();
});

test('shows what a slow Hermes says as it enables the plugin, also after leaving the page', async () => {
  const home = glance.env.HERMES_HOME;
  const script = `echo 'Resolving packages'
    until [ -e '${home}/go' ] || [ ! -d '${home}' ]; do sleep 0.05; done
    echo 'plugins: {enabled: [glance]}' >'${home}/config.yaml'`;
  const useHermes = (file: string) =>
    glance.app.evaluate((_, it) => void (process.env.GLANCE_HERMES = it), file);
  await useHermes(writeScript(home, 'hermes-command', script));
  onTestFinished(() => useHermes(glance.env.GLANCE_HERMES ?? ''));
  const status = plugin().getByRole('status');

  await button(page, 'Doctor').click();
  await button(page, 'Install plugin').click();
  await expect(status).toHaveText('Resolving packages');
  await button(page, 'Settings').click();
  await button(page, 'Doctor').click();
  await expect(status).toHaveText('Resolving packages');
  await expect(button(page, 'Install plugin')).toHaveAttribute('aria-busy', 'true');
  await writeFile(path.join(home, 'go'), '');
  await expect(status).toContainText('Enabled it in Hermes.');
  await expect(plugin()).toContainText('and enabled');
  await doctorDone();
});

test('"Free space" tells first, then deletes what is past the limit and spares the pinned', async () => {
  const { call } = glance;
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
});
