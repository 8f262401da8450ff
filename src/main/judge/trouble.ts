import type { Signals } from '../../shared/signals.ts';

/** Whether two captures agree in all that can change a verdict while every pixel stays. */
export const haveSameTrouble = (a: { signals: Signals }, b: { signals: Signals }): boolean =>
  troubleOf(a.signals) === troubleOf(b.signals);

function troubleOf({ page, device }: Signals): string {
  const failedStatus = page?.status !== undefined && page.status >= 400 ? page.status : undefined;
  // A page that polls repeats itself, with another time or count in the message or the query.
  const logged = page?.consoleErrors?.map((error) => error.replace(/\d+/g, '0'));
  const failed = page?.failedRequests?.map(({ url }) => url.replace(/\?.*/, ''));
  const lists = [page?.exceptions, logged, failed].map((list) => [...new Set(list)].sort());
  const onPage = [failedStatus, page?.unreachable, page?.overlay, page?.hung, page?.title, lists];
  const { screen, dialog, gone, build, errors = [] } = device ?? {};
  const reported = new Set(errors.map(({ text }) => text.replace(/\d+/g, '0')));
  return JSON.stringify([...onPage, screen, dialog, gone, build, [...reported]]);
}
