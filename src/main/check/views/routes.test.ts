import { expect, test } from 'vitest';
import { makeFolder } from '../../../../e2e/support/folder.ts';
import { reachedRoutes } from './routes.ts';

test('an edit may reach the linked pages that were not recorded in time', async () => {
  const { at } = makeFolder({ 'package.json': '{}', 'src/Price.tsx': 'export const Price = 1;' });
  const target = 'http://localhost:5173/';
  const page = (route, loaded) => ({ route, status: 200, loaded, links: [], text: '' });
  const link = (route, text = 'Open') => ({ url: new URL(route, target).href, text });
  const site = {
    place: { project: { root: at('.'), marked: true, config: { routes: [] } } },
    app: { target },
    state: { routes: [] },
    recording: {
      pages: () => [
        page('/', [`${target}src/Price.tsx`]),
        page('/about', []),
        { ...page('/gifts', []), isPartial: true },
      ],
    },
    links: [
      ...['/', '/about', '/gifts#top', '/posts/1', '/posts/2'].map((route) => link(route)),
      link('/bye', 'Log out'),
    ],
  };
  expect(await reachedRoutes(site, [at('src/Price.tsx')])).toEqual(['/', '/gifts', '/posts/1']);
});

test('a second page of one kind comes after the other kinds', async () => {
  const routes = ['/posts/1', '/posts/2', '/about'];
  const place = { project: { config: { routes } } };
  const site = { place, app: { target: 'http://localhost:5173/' }, state: { routes: [] } };
  expect(await reachedRoutes(site, [])).toEqual(['/', '/posts/1', '/about', '/posts/2']);
});
