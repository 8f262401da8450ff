// The pages of a site that need no browser, since their server shows that the edit leaves them alone.
import type { Recording } from '../before/recording/recording.ts';
import { isLeftAlone } from '../before/recording/server-now.ts';
import type { Site } from '../project/routes/index.ts';
import { isFrontEnd, MEDIA, STYLE, TEMPLATE } from '../source/languages.ts';
import { mayRestyle } from '../tracing/style-rules.ts';
import { pagesFor } from './pages.ts';

/**
 * Gives a test of whether a page is served as it was, but for style rules that cannot match in it.
 * Nothing if an edit of these files may show in what a recording does not compare.
 */
export function sparedTest(recording: Recording, site: () => Site, files: string[]) {
  const { viteBase, rendersOnServer } = recording.cache.parts.site;
  const isCompared = (file: string) =>
    STYLE.test(file) || TEMPLATE.test(file) || !(isFrontEnd(file) || MEDIA.test(file));
  if (viteBase || rendersOnServer || files.length === 0 || !files.every(isCompared))
    return undefined;

  // A template that no page draws may be what a script fetches.
  const onlyDraws = async (file: string) =>
    STYLE.test(file) ||
    (TEMPLATE.test(file) &&
      (await pagesFor(site(), [file])).pages.some(({ reach }) => reach === 'shows'));
  let sparesData: Promise<boolean> | undefined;
  return async (route: string): Promise<boolean> => {
    sparesData ??= Promise.all(files.map(onlyDraws)).then((each) => each.every(Boolean));
    return isLeftAlone(recording, route, { withData: !(await sparesData), mayRestyle });
  };
}
