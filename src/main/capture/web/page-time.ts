// Moves the clock of Glance's own page. It stands still while the page loads, and jumps when the
// page only waits, so each load of a page reaches its picture at the same time on that clock.
import { inPage } from './call-page.ts';
import { MAX_FRAME_HEIGHT } from './layout.ts';
import { awaitServerWork } from './server-work.ts';
import type { Tab } from './tab.ts';

/** Time for a debounce or a mock's delay, and then for a chart to grow. */
const OPENING_MS = 1500;
/** A timer that is longer turns a carousel or takes a notice away, so it is held back. */
export const LONGEST_TIMER_MS = 2000;
/** Nobody keeps a visitor waiting for longer. */
const LONGEST_SPLASH_MS = 10_000;
/** Real time, for a message from a socket or from the browser to arrive. */
const QUIET_MS = 20;
const FRAME_MS = 16;
/** Each frame costs CPU. GSAP drops the time of one that is twice as long as this. */
const LONGEST_FRAME_MS = 250;
const MAX_STOPS = 20;
/** Scroll listeners are often throttled to 100 ms, and so run at every other stop at least. */
const STOP_MS = 50;
/** Mock Service Worker answers from the page, after a delay on the page's own clock. */
const MOCK_PATIENCE_MS = 250;

/** Lets a page that has just loaded, or just dropped its splash screen, start up. */
export async function start(tab: Tab): Promise<void> {
  await passTime(tab, OPENING_MS, LONGEST_TIMER_MS);
  await awaitServerWork(tab);
}

/** The first timer that is held back, of those that a visitor might wait for. */
export const heldTimer = (tab: Tab) =>
  tab.ask(() =>
    tab.page.evaluate(([over, upTo]) => window.__glanceClock?.heldTimer(over, upTo), [
      LONGEST_TIMER_MS,
      LONGEST_SPLASH_MS,
    ] as const),
  );

/** Fires held timers for as long as the page shows only a splash screen. Gives the last one's delay. */
export async function outwaitSplash(tab: Tab): Promise<number | undefined> {
  let delay: number | undefined;
  for (let passed = 0; passed < LONGEST_SPLASH_MS;) {
    const timer = await heldTimer(tab);
    if (!timer || !(await tab.ask(() => inPage(tab.page, 'showsSplash')))) break;
    ({ delay } = timer);
    await passTime(tab, timer.left + FRAME_MS, delay);
    await start(tab);
    passed += timer.left + OPENING_MS;
  }
  return delay;
}

/** Scrolls through the page and back. */
export async function scrollThrough(tab: Tab): Promise<void> {
  const limits = { maxStops: MAX_STOPS, maxHeight: MAX_FRAME_HEIGHT };
  const stops = await tab.read(() => inPage(tab.page, 'planTour', limits));
  const goTo = (stop: number) =>
    tab.ask(() => tab.page.evaluate((to) => window.__glanceTour?.(to), stop));
  for (let stop = 1; stop <= stops; stop++) {
    await goTo(stop);
    await advance(tab, [STOP_MS], LONGEST_TIMER_MS);
  }
  // A longer page must not end at a later time.
  await advance(
    tab,
    framesOf((MAX_STOPS + 4 - stops) * STOP_MS, LONGEST_FRAME_MS),
    LONGEST_TIMER_MS,
  );
  if (stops > 0) await goTo(0);
}

/** Lets `ms` go by in the page. Timers that are longer than `longest` do not fire. */
export async function passTime(tab: Tab, ms: number, longest: number): Promise<void> {
  await rest(tab);
  await tab.ask(() => tab.page.evaluate(() => window.__glanceClock?.draw()));
  await advance(tab, framesOf(ms, FRAME_MS), longest);
}

const rest = (tab: Tab) => tab.rest(QUIET_MS, patienceOf(tab));

const patienceOf = ({ page }: Tab) =>
  page.context().serviceWorkers().length > 0 ? MOCK_PATIENCE_MS : undefined;

async function advance(tab: Tab, frames: number[], longest: number): Promise<void> {
  const { page, requests } = tab;
  for (let next = 0; next < frames.length;) {
    if (requests.busy(patienceOf(tab))) await rest(tab);
    const events = requests.events;
    const asked = [frames.slice(next), longest] as const;
    const { used, waits } = await tab.ask(() =>
      page.evaluate(async ([gaps, longest]) => {
        const moved = await window.__glanceClock?.advance(gaps, longest);
        return { used: moved?.used ?? gaps.length, waits: moved?.hasAsked || window.__glanceJobs };
      }, asked),
    );
    if (waits || requests.events !== events) await rest(tab);
    next += used;
  }
}

/** The lengths of frames that add up to `ms`. They get longer, since most things happen early. */
function framesOf(ms: number, first: number): number[] {
  const frames: number[] = [];
  for (let gone = 0; gone < ms; gone += frames.at(-1)!) {
    const length = Math.min(Math.max(first, Math.round(gone / 2)), LONGEST_FRAME_MS);
    frames.push(Math.min(length, ms - gone));
  }
  return frames;
}
