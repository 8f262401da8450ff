import { describe, expect, test } from 'vitest';
import { makeFolder, packageUsing } from '../../../../../e2e/support/folder.ts';
import { isSafeLink } from '../../../capture/web/recording/index.ts';
import { findRoutes, rankRoutes } from '../index.ts';

test.each([
  [
    'next',
    'app/page.tsx app/(shop)/cart/page.tsx app/build/page.tsx app/posts/[id]/page.tsx app/_parts/page.tsx app/@side/page.tsx app/logout/page.tsx app/api/route.ts pages/old/index.js pages/_app.js pages/api/x.js',
    '/ /build /cart /old',
  ],
  ['nuxt', 'app/pages/index.vue app/pages/shop/cart.vue app/pages/[slug].vue', '/ /shop/cart'],
  [
    '@sveltejs/kit',
    'src/app.html src/routes/+page.svelte src/routes/[[lang]]/(app)/faq/+page.svelte src/routes/feed/+server.ts',
    '/ /faq',
  ],
  [
    'astro',
    'src/pages/index.astro src/pages/café.md src/pages/_x.astro src/pages/rss.xml.js',
    '/ /caf%C3%A9',
  ],
  [
    '@remix-run/react',
    'app/routes/_index.tsx app/routes/_auth.tsx app/routes/_auth.login.tsx app/routes/shop_.cart/route.tsx app/routes/shop_.cart/Row.tsx app/routes/posts.$id.tsx',
    '/ /login /shop/cart',
  ],
  [
    '@tanstack/react-router',
    'index.html src/routes/__root.tsx src/routes/index.tsx src/routes/_app/team.lazy.tsx src/routes/posts/index.tsx src/routes/posts/$id.tsx src/routes/-parts/Row.tsx',
    '/ /posts /team',
  ],
  [
    'expo-router',
    'app/_layout.tsx app/(tabs)/index.tsx app/(tabs)/explore.tsx app/+not-found.tsx',
    '/ /explore',
  ],
  [
    'serve',
    'index.html about.html docs/index.html templates/base.html node_modules/x/a.html dist/index.html',
    '/ /about.html /docs/',
  ],
  ['react-dom', 'index.html src/pages/Cart.tsx', '/'],
])('finds the pages of a project that uses %s', async (name, files, routes) => {
  const { root } = makeFolder({
    'package.json': packageUsing(name),
    ...Object.fromEntries(files.split(' ').map((file) => [file, ''])),
  });
  expect((await findRoutes(root)).map(({ path }) => path)).toEqual(routes.split(' '));
});

test.each([
  ['/logout', ''],
  ['/users/sign_out', ''],
  ['/session', 'Log out'],
  ['/account/logOff', ''],
  ['/todos/3/delete', '×'],
  ['/deleteItem.php?id=3', ''],
  ['/todos/3/toggle', 'Buy milk'],
  ['/index.php?action=x', ''],
  ['/item?remove=3', ''],
  ['/join?token=abc', ''],
  ['/x', 'Mark all as read'],
  ['/x', 'Abmelden'],
  ['/x', 'ログアウト'],
  ['/#/logout', ''],
  ['/api/users', 'Users'],
  ['/report.pdf', 'Report'],
  ['mailto:a@example.com', 'Mail'],
])('does not follow %s "%s"', (url, text) => expect(isSafeLink({ url, text })).toBe(false));

test.each([
  ['/', 'Home'],
  ['/settings/profile', 'Settings'],
  ['/blog/how-to-cancel', 'How to cancel'],
  ['/catalog/outdoor?page=2', 'Outdoor'],
  ['/login', 'Sign in'],
  ['/about.html', 'About'],
  ['/docs/v1.2', 'Getting started'],
  ['/checkout', 'Checkout'],
])('follows %s "%s"', (url, text) => expect(isSafeLink({ url, text })).toBe(true));

/** Ranks as `route` for a page that shows the file and `(route)` for one that it reaches. */
function ranker(
  files: Parameters<typeof makeFolder>[0],
  known: Parameters<typeof rankRoutes>[3] = [],
  app = '.',
) {
  const { at } = makeFolder(files);
  return async (file: string) => {
    const routes = (await findRoutes(at(app))).map(({ path }) => path);
    return (await rankRoutes(at(app), routes, [at(file)], known))
      .filter(({ reach }) => reach !== 'unknown')
      .map(({ route, reach }) => (reach === 'shows' ? route : `(${route})`))
      .join(' ');
  };
}
const linking = (...urls: string[]) => [
  { route: '/', links: urls.map((url) => ({ url, text: '' })) },
];

describe('ranking', () => {
  test('follows imports, aliases, indexes and layouts under a file router', async () => {
    const rank = ranker(
      {
        'package.json': packageUsing('next'),
        'app/layout.tsx': `import './globals.css'; import { Nav } from '@/components';`,
        'app/globals.css': '',
        'app/page.tsx': '',
        'app/cart/page.tsx': `import { Total } from '../../components';`,
        'app/posts/[id]/page.tsx': `import { Price } from '@/components';`,
        'components/index.ts': `export * from './Nav'; export * from './Price'; export { default as Total } from './Total';`,
        'components/Nav.tsx': 'export const Nav = 1;',
        'components/Price.tsx': 'export function Price() {}',
        'components/Total.tsx': `import { Price } from './Price';`,
      },
      linking('/posts/1', '/posts/2', '/posts/1/delete'),
    );
    expect(await rank('components/Total.tsx')).toBe('/cart');
    expect(await rank('components/Price.tsx')).toBe('/posts/1 /cart');
    expect(await rank('components/Nav.tsx')).toBe('(/) (/cart) (/posts/1)');
    expect(await rank('app/globals.css')).toBe('(/) (/cart) (/posts/1)');
    expect(await rank('app/pricing/page.tsx')).toBe('/pricing');
    expect(await rank('app/reset-password/page.tsx')).toBe('/reset-password');
    expect(await rank('app/logout/page.tsx')).toBe('');
  });

  const SPA = {
    'index.html': '<script type="module" src="/src/main.tsx"></script>',
    'src/main.tsx': `import App from './App'; import './app.css';`,
    'src/app.css': '',
    'src/Shell.tsx': '',
    'src/pages/Home.tsx': '',
    'src/pages/Team.tsx': `import Dialog from '../Dialog';`,
    'src/pages/Billing.tsx': '',
    'src/Dialog.tsx': '',
  };
  const IMPORTS = `import { Route } from 'react-router'; import Home from './pages/Home';
    import Team from './pages/Team'; import Shell from './Shell';`;
  test.each([
    [
      'tags',
      `const Billing = lazy(() => import('./pages/Billing'));
      export default () => <Routes><Route index element={<Home />} />
        <Route path="/settings" element={<Shell title="It's here" />}>
          <Route index element={<Billing />} /><Route element={<Team />} path="team" />
        </Route></Routes>;`,
    ],
    [
      'objects',
      `export default createRouter({ routes: [{ path: '/', component: Home },
        { path: '/settings', component: Shell, meta: { title: 'Settings' }, children: [
          { path: '', component: () => import('./pages/Billing') }, { component: Team, path: 'team' },
        ] }] });`,
    ],
  ])(
    "reads a single-page app's table of %s, though every route loads every module",
    async (_, table) => {
      const loaded = Object.keys(SPA).map((file) => `http://localhost/${file}`);
      const rank = ranker({ ...SPA, 'src/App.tsx': IMPORTS + table }, [{ route: '/', loaded }]);
      expect(await rank('src/Dialog.tsx')).toBe('/settings/team (/)');
      expect(await rank('src/pages/Billing.tsx')).toBe('/settings (/)');
      expect(await rank('src/pages/Home.tsx')).toBe('/');
      expect(await rank('src/Shell.tsx')).toBe('(/) (/settings) (/settings/team)');
      expect(await rank('src/app.css')).toBe('(/) (/settings) (/settings/team)');
    },
  );

  test.each([
    ['/#/', '/#/team'],
    ['/shop/', '/shop/team'],
  ])('keeps the prefix of a site at %s', async (home, team) => {
    const table = `[{ path: '/', element: <Home /> }, { path: '/team', element: <Team /> }]`;
    const known = [{ route: home.replace('#/', ''), links: [{ url: home, text: '' }] }];
    expect(await ranker({ ...SPA, 'src/App.tsx': IMPORTS + table }, known)('src/Dialog.tsx')).toBe(
      team,
    );
  });

  test("goes by a page's words where no table can be read", async () => {
    const rank = ranker(
      {
        ...SPA,
        'src/App.tsx': IMPORTS,
        'src/pages/Team.tsx': `import Dialog from '../Dialog'; <h1>Who works here</h1>`,
      },
      [
        { route: '/', text: 'Welcome' },
        { route: '/people', text: 'WHO WORKS HERE Ada' },
      ],
    );
    expect(await rank('src/Dialog.tsx')).toMatch(/^\/people/);
  });

  test('finds the page of a Markdown file by its prose or its name, though nothing imports it', async () => {
    const rank = ranker(
      {
        'package.json': packageUsing('next'),
        'app/page.tsx': '',
        'app/posts/[slug]/page.tsx': '',
        'content/home.md': '# Hello\n\nWe bake **bread** every morning before the town wakes.',
        'content/2030-01-05-rye.md': 'Every morning before the town wakes.',
      },
      [
        { ...linking('/posts/spelt', '/posts/rye')[0], text: 'Posts' },
        { route: '/posts/about', text: 'We bake bread every morning before the town wakes.' },
      ],
    );
    expect(await rank('content/home.md')).toBe('/posts/about');
    expect(await rank('content/2030-01-05-rye.md')).toBe('/posts/rye');
  });

  test('takes no sample of code in Markdown for a route', async () => {
    const rank = ranker(
      {
        'README.md':
          "```python\n@app.route('/team')\ndef team(): return render_template('people.html')\n```",
        'templates/team.html': '',
      },
      linking('/team'),
    );
    expect(await rank('templates/team.html')).toBe('/team');
  });

  test("follows a server's templates", async () => {
    const rank = ranker(
      {
        'app.py': `@app.route('/')\ndef home(): return render_template('home.html')
          @app.route('/orders/<int:id>')\ndef order(id): return render_template('order.html')`,
        'templates/base.html': `<link href="{{ url_for('static', filename='site.css') }}">`,
        'templates/home.html': `{% extends "base.html" %}`,
        'templates/order.html': `{% extends "base.html" %}{% include "parts/_row.html" %}`,
        'templates/parts/_row.html': '',
        'static/site.css': '',
      },
      linking('/orders/7'),
    );
    expect(await rank('templates/parts/_row.html')).toBe('/orders/7');
    expect(await rank('static/site.css')).toBe('/ /orders/7');
  });

  test('takes a link between plain files for no use of one', async () => {
    const rank = ranker({
      'index.html': '<a class="nav" href="about.html">About</a>',
      'about.html': '<link rel="stylesheet" href="css/about.css">',
      'css/about.css': '',
    });
    expect(await rank('about.html')).toBe('/about.html');
    expect(await rank('css/about.css')).toBe('/about.html');
  });

  test("follows Nuxt's components, and a package beside the app", async () => {
    const rank = ranker(
      {
        'web/package.json': packageUsing('nuxt', '@shop/ui'),
        'web/pages/index.vue': '<template><base-card /></template>',
        'web/pages/cart.vue': `<script setup>import { Badge } from '@shop/ui'</script>`,
        'web/components/base/Card.vue': '',
        'ui/package.json': { name: '@shop/ui' },
        'ui/src/index.ts': `export { default as Badge } from './Badge.vue';`,
        'ui/src/Badge.vue': '',
      },
      [],
      'web',
    );
    expect(await rank('web/components/base/Card.vue')).toBe('/');
    expect(await rank('ui/src/Badge.vue')).toBe('/cart');
  });
});
