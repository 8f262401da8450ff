import { makeFolder } from '../../../../testing/folder.ts';
import { findProject } from '../../project.ts';
import { findPages, type SeenPage } from '../index.ts';

interface Options {
  /** The app's folder. */
  app?: string;
  home?: string;
  named?: string[];
  /** What the home page links to, and what it loads. */
  links?: string[];
  loaded?: string[];
  seen?: Array<Partial<SeenPage> & { route: string }>;
}

/** A project made of `files`, as if a server showed it. */
export function siteOf(files: Parameters<typeof makeFolder>[0], options: Options = {}) {
  const { app = '.', home = '/', named = [], links = [], loaded = [], seen = [] } = options;
  const folder = makeFolder(files);
  const first = { route: home, links: links.map((url) => ({ url, text: '' })), loaded };
  const find = (...edited: string[]) =>
    findPages(
      {
        project: { ...findProject(folder.at(app)), root: folder.at(app), marked: true },
        target: `http://localhost:3000${home}`,
        named,
        seen: [first, ...seen].map((page) => ({ links: [], loaded: [], text: '', ...page })),
      },
      edited.map((file) => folder.at(file)),
    );
  /** Writes `route` for a page that shows the edit, `(route)` if it reaches it, else `route?`. */
  const pages = async (...edited: string[]) =>
    (await find(...edited)).pages
      .map(
        ({ route, reach }) =>
          ({ shows: route, reaches: `(${route})`, unknown: `${route}?` })[reach],
      )
      .join(' ');
  return { ...folder, find, pages };
}
