// The pages of a site that Glance may open, and which of them an edit reaches.
import type { SavedLogin } from '../capture/web/saved-login.ts';
import type { Place } from '../project/place.ts';
import { findPages, type FoundPages } from '../project/routes/find-pages.ts';
import type { Site } from '../project/routes/index.ts';
import { isStory, isStorybook, storiesFor } from '../project/routes/stories.ts';
import type { SessionState } from '../session/state.ts';
import { isNoSource, NOTE } from '../source/served-files.ts';
import { revealRoute } from '../system/secrets.ts';
import type { Services } from './services.ts';

export interface SiteSources {
  services: Services;
  place: Place;
  app: { target: string };
  state: SessionState;
  login: SavedLogin;
}

export const NO_PAGES: FoundPages = {
  pages: [],
  alike: [],
  acting: [],
  offered: [],
  unfilled: [],
  isElsewhere: false,
};

/** All that is known of a site without asking its server. */
export function siteOf({ services, place: { project }, app, state, login }: SiteSources): Site {
  const named = [...services.store.routes.list(project.root), ...state.routes].map(revealRoute);
  const seen = services.recordings.pagesOf(app.target, project.root, login)?.all() ?? [];
  return { project, target: app.target, named: [...new Set(named)], seen };
}

/** Whether an edit to a file is sure to show on no page that is not known to draw it. */
export const isInert = (file: string): boolean => isNoSource(file) || NOTE.test(file);

/** The pages on which to look for an edit of some files. With no files, all that are known. */
export async function pagesFor(site: Site, files: string[]): Promise<FoundPages> {
  if (isStorybook(site)) {
    const drawn = files.filter((file) => !isInert(file));
    const pages = drawn.length > 0 || files.length === 0 ? await storiesFor(site, drawn) : [];
    return { ...NO_PAGES, pages };
  }
  const active = files.filter((file) => !isInert(file) && !isStory(file));
  const notes = files.filter((file) => NOTE.test(file));
  const found = active.length > 0 || files.length === 0 ? await findPages(site, active) : NO_PAGES;
  // A site may well show its README.
  const shown = notes.length > 0 ? (await findPages(site, notes)).pages : [];
  const more = shown.filter(
    ({ reach, route }) => reach === 'shows' && !found.pages.some((page) => page.route === route),
  );
  return { ...found, pages: [...found.pages, ...more] };
}

export const routesOf = ({ pages }: FoundPages): string[] => pages.map(({ route }) => route);
