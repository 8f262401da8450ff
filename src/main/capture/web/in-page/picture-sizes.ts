// Of the sizes that an image offers, Chromium shows a larger one than it needs if it happens to hold
// that. Whether a preloaded one has arrived in time differs from load to load.

const preloaded = (): HTMLImageElement[] =>
  [...document.querySelectorAll<HTMLImageElement>('img[srcset]')].filter(({ currentSrc }) =>
    (performance.getEntriesByName(currentSrc) as PerformanceResourceTiming[]).some(
      ({ initiatorType }) => initiatorType === 'link',
    ),
  );

export const showsPreloadedSize = (): boolean => preloaded().length > 0;

export function chooseSizesAgain(): void {
  for (const image of preloaded()) image.setAttribute('srcset', image.srcset);
}
