import type { Locator } from 'playwright-core';
import { GlanceError, messageOf } from '../../../shared/errors.ts';
import { formatStep, HIDDEN_TEXT, isSecretName, type Step } from '../../../shared/steps.ts';
import { plain, quote } from '../../../shared/text.ts';
import { findElement, listChoices, type Purpose, PURPOSES } from './find.ts';
import { passTime } from './page-time.ts';
import { PAGE_LIMIT_MS, type Tab } from './tab.ts';

/** How long, on the page's clock, what a step names gets to appear. */
const APPEAR_MS = 3000;
const WAIT_MS = 15_000;
/** A `wait` also gives this much real time, for an answer that comes over a socket or a stream. */
const REAL_WAIT_MS = 5000;
const RETRY_MS = 500;

/** A step found nothing to act on. The message lists what the page offers. */
export class StepFailed extends GlanceError {}

/** Takes one step, once. A `fill` leaves `secrets` if its field is no password field. */
export async function takeStep(tab: Tab, step: Step, secrets: Set<Step>): Promise<void> {
  const shown = quote(formatStep(step.verb === 'fill' ? { ...step, text: HIDDEN_TEXT } : step));
  try {
    if (step.verb === 'press') await tab.page.keyboard.press(browserKeys(step.key));
    else if (step.verb === 'back') await goBack(tab);
    else await act(await awaitElement(tab, step, shown), step, secrets);
  } catch (error) {
    if (error instanceof GlanceError || !tab.alive) throw error;
    // Playwright's further lines repeat what was typed.
    const cause = plain(messageOf(error).replace(/^[\w.]+: (?:Error: )?|\n[^]*/g, ''), 160);
    throw new StepFailed(`The step ${shown} could not be taken (${cause}).`);
  }
}

/** The steps as they may be shown and stored. */
export const showSteps = (steps: Step[], secrets: Set<Step>): string[] =>
  steps.map((step) => {
    const hidden = step.verb === 'fill' && secrets.has(step);
    return formatStep(hidden ? { ...step, text: HIDDEN_TEXT } : step);
  });

/** A tab's history begins with a blank page, which is no part of the app. */
async function goBack({ page }: Tab): Promise<void> {
  if (!(await page.evaluate('window.navigation?.canGoBack ?? history.length > 2')))
    throw new StepFailed('The step "back" has no earlier page to go back to.');
  await page.goBack({ waitUntil: 'commit', timeout: PAGE_LIMIT_MS });
}

type Named = Extract<Step, { name: string }>;

async function awaitElement(tab: Tab, { verb, name }: Named, shown: string): Promise<Locator> {
  const purpose: Purpose = PURPOSES[verb];
  const realDeadline = Date.now() + (verb === 'wait' ? REAL_WAIT_MS : 0);
  for (let waited = 0; ; waited += RETRY_MS) {
    const { found, obstacle } = await tab.read(() => findElement(tab.page, name, purpose));
    if (found) return found;
    const timeLeft = waited < (verb === 'wait' ? WAIT_MS : APPEAR_MS);
    if (!timeLeft && Date.now() >= realDeadline) {
      const choices = await tab.read(() => listChoices(tab.page, purpose));
      const what = obstacle ? `could not be taken. ${obstacle}` : 'matches nothing on the page.';
      throw new StepFailed(`The step ${shown} ${what} ${choices}`);
    }
    await passTime(tab, timeLeft ? RETRY_MS : 0, Infinity);
  }
}

async function act(element: Locator, step: Named, secrets: Set<Step>): Promise<void> {
  // It is known to be within reach, and Playwright's own checks would make it try more than once.
  const once = { force: true, timeout: PAGE_LIMIT_MS };
  if (step.verb === 'click') await element.click({ ...once, noWaitAfter: true });
  if (step.verb === 'hover') await element.hover(once);
  if (step.verb === 'scroll') {
    const where = { block: 'center', inline: 'center', behavior: 'instant' } as const;
    await element.evaluate((it, options) => it.scrollIntoView(options), where);
  }
  if (step.verb !== 'fill') return;

  const { secret, choices } = await element.evaluate(inspectField, isSecretName(step.name));
  if (!secret) secrets.delete(step);
  if (!choices) return element.fill(step.text, once);
  const index = choices.findIndex((names) => names.includes(step.text.trim().toLowerCase()));
  if (index >= 0) return void (await element.selectOption({ index }, once));
  const labels = choices.slice(0, 25).map(([label]) => quote(label ?? '', 40));
  throw new StepFailed(`${quote(step.name)} has no such option. It has ${labels.join(', ')}.`);
}

/** Runs in the page. A password stays dots, even if a later step asks the page to show it. */
function inspectField(field: HTMLInputElement | HTMLSelectElement, namedSecret: boolean) {
  if (field instanceof HTMLSelectElement) {
    const namesOf = ({ label, value }: HTMLOptionElement) => [
      label.toLowerCase(),
      value.toLowerCase(),
    ];
    return { secret: false, choices: [...field.options].map(namesOf) };
  }
  const dotted = getComputedStyle(field).getPropertyValue('-webkit-text-security') !== 'none';
  const secret = namedSecret || dotted || /password/.test(`${field.type} ${field.autocomplete}`);
  if (secret) field.style.setProperty('-webkit-text-security', 'disc', 'important');
  return { secret };
}

/** People write `esc`, `ctrl+k` and `down`, where the browser has `Escape`, `Control+k` and `ArrowDown`. */
function browserKeys(keys: string): string {
  const names: Record<string, string> = {
    esc: 'Escape',
    return: 'Enter',
    ctrl: 'Control',
    cmd: 'Meta',
    del: 'Delete',
    up: 'ArrowUp',
    down: 'ArrowDown',
    left: 'ArrowLeft',
    right: 'ArrowRight',
  };
  return keys.replace(
    /\w{2,}/g,
    (key) => names[key.toLowerCase()] ?? key[0]!.toUpperCase() + key.slice(1),
  );
}
