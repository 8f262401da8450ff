// Over a socket, no request's end tells that the server has finished a page. Only the page knows.
import { setTimeout as sleep } from 'node:timers/promises';
import { plain } from '../../../shared/text.ts';
import { FRAMEWORKS } from '../../frameworks/index.ts';
import type { Unanswered } from './requests.ts';
import type { Tab } from './tab.ts';

/** How pages say that more is to come: the standard way, and those of frameworks. */
const BUSY = ['[aria-busy=true]', ...FRAMEWORKS.flatMap(({ busyMark }) => busyMark ?? [])].join();
/** A dashboard may query its data for seconds. One that streams for ever must still be seen. */
const LIMIT_MS = 10_000;
const POLL_MS = 50;

export const STILL_LOADING = `The page still said that it was loading after ${LIMIT_MS / 1000} s, so what came later was not seen. A step "wait NAME" waits longer.`;

export const neverAnswered = ({ what, waitedMs }: Unanswered): string =>
  `The server had not answered ${plain(what, 120)} after ${waitedMs / 1000} s, so what that brings was not seen.`;

/** Whether the page talks to its app over a socket, and says that it is loading. */
export const isServerAtWork = async (tab: Tab): Promise<boolean> =>
  tab.requests.sockets.isInUse &&
  tab.ask(() =>
    tab.page.evaluate(
      (marks) => [...document.querySelectorAll(marks)].some((it) => it.checkVisibility()),
      BUSY,
    ),
  );

/** Waits for that to end, within a limit for the whole visit. What it brings may load more. */
export async function awaitServerWork(tab: Tab): Promise<void> {
  while (tab.waitedForServerMs < LIMIT_MS && (await isServerAtWork(tab))) {
    await sleep(POLL_MS);
    tab.waitedForServerMs += POLL_MS;
    tab.renewWait();
  }
}
