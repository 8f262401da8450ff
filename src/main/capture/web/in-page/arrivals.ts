// The order in which a page's scripts ran and its data came, which the network decides.

const MAX_ARRIVALS = 60;
const arrivals = new Set<string>();

export function watchArrivals(): void {
  const note = (url: string) => arrivals.size < MAX_ARRIVALS && arrivals.add(url);
  const onLoad = ({ target }: Event) => target instanceof HTMLScriptElement && note(target.src);
  document.addEventListener('load', onLoad, true);
  new PerformanceObserver((list) => {
    const data = (list.getEntries() as PerformanceResourceTiming[]).filter(({ initiatorType }) =>
      /^(?:fetch|xmlhttprequest)$/.test(initiatorType),
    );
    for (const { name } of data.sort((a, b) => a.responseEnd - b.responseEnd)) note(name);
  }).observe({ type: 'resource' });
}

export const readArrivals = (): string[] => [...arrivals].filter((url) => /^http/.test(url));
