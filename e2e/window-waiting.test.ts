import { afterAll, afterEach, beforeAll, test } from 'vitest';
import type { WindowMethod } from '../src/shared/desktop.ts';
import { holdAnswers } from './support/window/answers.ts';
import { fixturePair } from './support/window/scenes.ts';
import { button, expectAccessible, rowsOf, section, shownEntry } from './support/window/user.ts';
import { expect, type GlanceWindow, openWindow } from './support/window/index.ts';

const FAULT = 'The disk did not answer.';

let glance: GlanceWindow;
let page: GlanceWindow['page'];

beforeAll(async () => {
  glance = await openWindow();
  ({ page } = glance);
  await glance.call('compare', fixturePair('button-removed'));
});
afterEach(() => expect(glance.faults).toEqual([]));
afterAll(() => glance?.close());

const loadingIn = (role: 'navigation' | 'main') =>
  page.getByRole(role).getByRole('status', { name: 'Loading' });

/** A fresh page has no earlier answer to show in place of the one that is held. */
async function reloadHolding(method: WindowMethod) {
  const release = await holdAnswers(glance, method);
  await page.reload();
  return release;
}

async function tryAgainAfter(title: string) {
  await expect(page.getByRole('alert')).toContainText(`${title}${FAULT}`);
  await expectAccessible(glance);
  await button(page, 'Try again').click();
}

test('the history shows that it is loading, and does not pass for empty', async () => {
  const release = await reloadHolding('history.page');
  await expect(loadingIn('navigation')).toBeVisible();
  await expect(page.getByText(/No checks yet|See what your agent made/)).toHaveCount(0);
  await expectAccessible(glance);
  await release();
  await expect(rowsOf(page)).toHaveCount(1);
  await expect(loadingIn('navigation')).toBeHidden();
});

test('an entry shows that it is loading, then why it failed, and can be tried again', async () => {
  const release = await reloadHolding('history.get');
  await expect(loadingIn('main')).toBeVisible();
  await release(FAULT);
  await tryAgainAfter('This page could not be read');
  await expect(shownEntry(page).locator('.badge')).toHaveText('Pass');
});

test('a check can be read while its pictures load', async () => {
  const held = Promise.withResolvers<void>();
  await page.route(/\/entries\/.*\/after/, (route) => held.promise.then(() => route.continue()));
  await page.reload({ waitUntil: 'domcontentloaded' });
  await expect(section(page, 'Changes')).toContainText('Removed');
  await expect(loadingIn('main')).toBeVisible();
  held.resolve();
  await expect(page.getByAltText('After', { exact: true })).toBeVisible();
  await page.unrouteAll();
});

test('the settings show that they are loading, then why they failed', async () => {
  const release = await reloadHolding('settings.get');
  await button(page, 'Settings').click();
  await expect(loadingIn('main')).toBeVisible();
  await release(FAULT);
  await tryAgainAfter('The settings could not be read');
  await expect(page.getByRole('spinbutton', { name: 'days' })).toHaveValue('30');
});

test('the size of the history is being counted, or says why it could not be', async () => {
  const release = await reloadHolding('storage.usage');
  await button(page, 'Settings').click();
  await expect(section(page, 'History')).toContainText('Counting…');
  await release(FAULT);
  await expect(section(page, 'History')).toContainText(`could not be counted${FAULT}`);
});

test('doctor shows that it is looking, then why it failed', async () => {
  const release = await reloadHolding('doctor');
  await button(page, 'Doctor').click();
  await expect(section(page, 'Findings')).toContainText('Looking…');
  await expect(button(page, 'Run again')).toHaveAttribute('aria-busy', 'true');
  await release(FAULT);
  await tryAgainAfter('Doctor could not finish');
  await expect(section(page, 'Findings')).toContainText('Data folder');
});

test('doctor shows that it is looking for targets, then why it failed', async () => {
  const release = await reloadHolding('targets');
  await button(page, 'Doctor').click();
  await expect(section(page, 'Target')).toContainText('Looking for targets…');
  await release(FAULT);
  await expect(section(page, 'Target')).toContainText(FAULT);
});
