import { watchArrivals } from './arrivals.ts';
import { createClock, useClock } from './clock.ts';
import { createDom } from './dom.ts';
import { dropBeacons, watchInput } from './input.ts';
import { countJobs } from './jobs.ts';
import { watchWindowReads } from './move.ts';
import { seedRandom } from './random.ts';
import { watchCanvasText } from './tree/canvas-text.ts';

/** Makes a document's time and random numbers Glance's, before the page's own scripts run. */
export function prepareDocument(startDate: number): void {
  // In this order, since the first ones keep the real timers for themselves.
  createDom();
  countJobs();
  seedRandom();
  watchCanvasText();
  createClock();
  useClock(startDate);
  watchWindowReads();
  watchInput();
  watchArrivals();
  dropBeacons();
}
