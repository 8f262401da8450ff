import { expect, test } from 'vitest';
import { packageUsing } from '../../../testing/folder.ts';
import { siteOf } from './testing/site.ts';

const SPA = {
  'package.json': packageUsing('react-dom', 'react-router'),
  'index.html': '<script type="module" src="/src/main.tsx"></script>',
  'src/main.tsx': `import App from './App'; import './app.css';`,
  'src/app.css': '',
  'src/paths.ts': `const top = '/settings'; export enum Step { Team = 'team' }
    export const paths = { settings: { path: \`\${top}\` } } as const;`,
  'src/Shell.tsx': '',
  'src/pages/Home.tsx': '',
  'src/pages/Team.tsx': `import Dialog from '../Dialog';`,
  'src/pages/Billing.tsx': '',
  'src/Dialog.tsx': '',
};
const IMPORTS = `import { Route } from 'react-router'; import Home from './pages/Home';
  import Team from './pages/Team'; import Shell from './Shell'; import { paths, Step } from './paths';`;

test.each([
  [
    'tags',
    `const Billing = lazy(() => import('./pages/Billing'));
    export default () => <Routes><Route index element={<Home />} />
      <Route path="/settings" element={<Shell title="It's here" />}>
        <Route index element={<Billing />} /><Route element={<Team />} path="team" />
      </Route><Route path="*" element={<p>Not found</p>} /></Routes>;`,
  ],
  [
    'objects and constants',
    `const inner = [{ path: '', component: () => import('./pages/Billing') }];
    export default createRouter({ routes: [{ path: '/', component: Home },
      { path: paths.settings.path, component: Shell, children: [...inner, { component: Team, path: Step.Team }] }] });`,
  ],
])('reads a table of %s, though every route loads every module', async (_, table) => {
  const loaded = Object.keys(SPA).map((file) => `http://localhost/${file}`);
  const site = siteOf(
    { ...SPA, 'src/App.tsx': IMPORTS + table },
    { loaded, links: ['/orders/9/ship'] },
  );
  expect((await site.find('src/Dialog.tsx')).pages).toEqual([
    { route: '/settings/team', reach: 'shows', isClientRoute: true },
  ]);
  expect(await site.pages('src/pages/Billing.tsx')).toBe('/settings');
  expect(await site.pages('src/pages/Home.tsx')).toBe('/');
  expect(await site.pages('src/Shell.tsx')).toBe('(/settings) (/settings/team)');
  expect(await site.pages('src/app.css')).toBe('(/) (/settings) (/settings/team)');
  expect((await site.find()).offered).toEqual(['/orders/9/ship']);
});

test.each([
  [
    "{ area: 'crew', pages: [{ path: '/team', element: <Team /> }] }, { area: 'shop', pages: [{ path: '/start', element: <Home /> }] }",
  ],
  [
    "{ area: 'crew', path: 'team', component: <Team /> }, { area: 'shop', path: 'start', component: <Home /> }",
  ],
])('puts a shared table under the layouts that pick from it: %s', async (entries) => {
  const layout = (area: string) => `import routes from './routes';
    export default () => <Routes>{routes.map((it) => it.area === '${area}' && <Route path={it.path} />)}</Routes>;`;
  const { pages } = siteOf({
    ...SPA,
    'src/routes.tsx': `${IMPORTS} export default [${entries}];`,
    'src/Crew.tsx': layout('crew'),
    'src/Shop.tsx': layout('shop'),
    'src/App.tsx': `import Crew from './Crew'; import Shop from './Shop';
      export default () => <Routes><Route path="/crew/*" element={<Crew />} /><Route path="shop/*" element={<Shop />} /></Routes>;`,
  });
  expect(await pages('src/Dialog.tsx')).toBe('/crew/team');
  expect(await pages('src/pages/Home.tsx')).toBe('/shop/start');
});

test.each([
  ['/shop', '/shop/team', '/shop/team'],
  ['/shop/start', '/shop/', '/shop/team'],
  ['/team', '/team', '/'],
])(
  'finds the base of a site whose root leads to %s, and each page once',
  async (leadsTo, link, team) => {
    const table = `createBrowserRouter([{ path: '/', element: <Home /> }, { path: '/team', element: <Team /> }])`;
    const seen = [{ route: '/', leadsTo, links: [{ url: link, text: '' }] }];
    const { pages } = siteOf({ ...SPA, 'src/App.tsx': IMPORTS + table }, { seen });
    expect(await pages('src/Dialog.tsx')).toBe(team);
  },
);

test.each([
  ['/', 'createHashRouter', '/#/team'],
  ['/shop/', 'createBrowserRouter', '/shop/team'],
])('keeps the prefix of a site at %s under %s', async (home, create, team) => {
  const table = `${create}([{ path: '/', element: <Home /> }, { path: '/team', element: <Team /> }])`;
  const { pages } = siteOf({ ...SPA, 'src/App.tsx': IMPORTS + table }, { home });
  expect(await pages('src/Dialog.tsx')).toBe(team);
  expect(await pages('src/app.css')).toBe(`(${home}) (${team})`);
});

test.each([
  [false, `useEffect(() => { auth.signOut(); }, []); return <Spinner />;`],
  [false, `useEffect(() => { ship(id).then(() => navigate('/')); }, []); return <Spinner />;`],
  [false, `useEffect(() => { api.delete('/cart'); }, []); return <p>Emptied</p>;`],
  [false, `return <Navigate to="/" />;`],
  [true, `const logout = useLogout(); return <button onClick={() => logout()}>Leave</button>;`],
  [true, `useEffect(() => { if (!user) navigate('/login'); }); return <Orders />;`],
  [true, `useEffect(() => { markRead(); }); return <main><h1 /><ul><li /></ul></main>;`],
])('is a page (%s): %s', async (isPage, body) => {
  const { pages } = siteOf({
    ...SPA,
    'src/Go.tsx': `export default function Go() { ${body} }`,
    'src/App.tsx': `import Go from './Go'; createBrowserRouter([{ path: '/go', element: <Go /> }]);`,
  });
  expect(await pages()).toBe(isPage ? '/? /go?' : '/?');
});

test("follows Angular's tables from file to file, and its templates", async () => {
  const { pages } = siteOf(
    {
      'package.json': packageUsing('@angular/core'),
      'src/app/app.routes.ts': `export const routes: Routes = [{ path: 'shop', loadChildren: () => import('./shop/shop.module').then((m) => m.ShopModule) }];`,
      'src/app/shop/shop.module.ts': `import { Routing } from './shop-routing.module';`,
      'src/app/shop/shop-routing.module.ts': `import { Item } from './item'; RouterModule.forChild([{ path: 'items/:id', component: Item }]);`,
      'src/app/shop/item.ts': `import { Price } from './price'; @Component({ templateUrl: './item.html' }) export class Item {}`,
      'src/app/shop/item.html': '',
      'src/app/shop/price.html': '',
      'src/app/shop/price.ts': `import { format } from './format';`,
      'src/app/shop/format.ts': '',
    },
    { links: ['/shop/items/4'] },
  );
  expect(await pages('src/app/shop/item.html')).toBe('/shop/items/4');
  expect(await pages('src/app/shop/format.ts')).toBe('/shop/items/4');
});

test("reads react-admin's resources", async () => {
  const { pages } = siteOf(
    {
      'package.json': packageUsing('react-admin'),
      'src/App.tsx': `import posts from './posts'; <Admin><Resource name="posts" {...posts} /></Admin>`,
      'src/posts/index.ts': `import List from './List'; import Edit from './Edit'; export default { list: List, edit: Edit };`,
      'src/posts/List.tsx': '',
      'src/posts/Edit.tsx': '',
    },
    { links: ['/#/posts/3', '/#/logout'] },
  );
  expect(await pages('src/posts/List.tsx')).toBe('/#/posts');
  expect(await pages('src/posts/Edit.tsx')).toBe('/#/posts/3');
  expect(await pages()).toBe('/? /#/posts? /#/posts/3?');
});

const LISTENS = `addEventListener('popstate', draw);`;

test.each([
  [
    'a table',
    `const pages = { '/team': Team, '/billing': lazy(() => import('./pages/Billing')) };
    const titles = { '/orders/ship': 'Shipped' };
    export default () => { const Page = pages[location.pathname] ?? Home;
      return <Page title={titles[location.pathname]} />; };`,
    '/team',
  ],
  [
    'comparisons',
    `import Billing from './pages/Billing';
    export default () => { const [path] = useState(window.location.pathname);
      if (path === '/orders/ship') track(path);
      if (path === '/old') return <Navigate to="/" />;
      if (path === '/team') return <Team />;
      return '/billing' === path ? <Billing /> : <Home />; };`,
    '/team',
  ],
  [
    'a switch on the hash, which a hook gives',
    `import Billing from './pages/Billing'; import { useHash } from './hash';
    export default () => { switch (useHash()) {
      case '#/team': return <Team />; case '#/billing': return <Billing />; default: return <Home />; } };`,
    '/#/team',
  ],
])('reads a router that is written by hand as %s', async (_, router, team) => {
  const site = siteOf({
    ...SPA,
    'src/hash.ts': `export function useHash() { return useSyncExternalStore(on, () => location.hash); }`,
    'src/App.tsx': IMPORTS + router,
  });
  expect(await site.pages()).toBe(`/? ${team.replace('team', 'billing')}? ${team}?`);
  // Nothing would redraw the page if only its address changed.
  expect((await site.find('src/Dialog.tsx')).pages).toEqual([
    { route: team, reach: 'shows', isClientRoute: false },
  ]);
  site.write('src/App.tsx', IMPORTS + LISTENS + router);
  expect((await site.find('src/Dialog.tsx')).pages).toMatchObject([{ isClientRoute: true }]);
});

test.each([
  ['the same code', '<Team />', '', '/'],
  ['other props', '<Team isAll />', '', '/ /team'],
  ['what its layout tells it', '<Team />', 'const tab = useOutletContext();', '/ /team'],
  ['code that asks for the route', '<Team />', 'const { pathname } = useLocation();', '/ /team'],
])(
  'of two routes that draw one page with %s, looks at those that may differ',
  async (_, element, dialog, pages) => {
    const site = siteOf({
      ...SPA,
      'src/Dialog.tsx': dialog,
      'src/App.tsx': `${IMPORTS} export default () => <Routes>
      <Route path="/" element={<Team />} /><Route path="/team" element={${element}} /></Routes>;`,
    });
    expect(await site.pages('src/pages/Team.tsx')).toBe(pages);
  },
);
