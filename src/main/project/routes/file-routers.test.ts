import { expect, test } from 'vitest';
import { makeFolder, packageUsing } from '../../../testing/folder.ts';
import { readGraph } from './graph.ts';

async function pagesOf(name: string, files: Record<string, string>): Promise<string> {
  const { root } = makeFolder({ 'package.json': packageUsing(name), ...files });
  const { routes } = await readGraph(root, []);
  return routes
    .flatMap(({ pattern, isPage }) => (isPage ? pattern : []))
    .sort()
    .join(' ');
}

test.each([
  [
    'next',
    'app/page.tsx app/(shop)/cart/page.tsx app/build/page.tsx app/posts/[id]/page.tsx app/_parts/page.tsx app/@side/page.tsx app/api/route.ts pages/old/index.js pages/_app.js pages/api/x.js',
    '/ /build /cart /old /posts/:',
  ],
  ['nuxt', 'app/pages/index.vue app/pages/shop/cart.vue app/pages/[slug].vue', '/ /: /shop/cart'],
  [
    '@sveltejs/kit',
    'src/app.html src/routes/+page.svelte src/routes/[[lang]]/(app)/faq/+page.svelte src/routes/feed/+server.ts',
    '/ /faq',
  ],
  [
    'astro',
    'src/pages/index.astro src/pages/café.md src/pages/_x.astro src/pages/rss.xml.js',
    '/ /café',
  ],
  [
    '@remix-run/react',
    'app/routes/_index.tsx app/routes/_auth.tsx app/routes/_auth.login.tsx app/routes/shop_.cart/route.tsx app/routes/shop_.cart/Row.tsx app/routes/posts.$id.tsx',
    '/ /login /posts/: /shop/cart',
  ],
  [
    '@tanstack/react-router',
    'src/routes/__root.tsx src/routes/index.tsx src/routes/_app/team.lazy.tsx src/routes/posts/index.tsx src/routes/-parts/Row.tsx',
    '/ /posts /team',
  ],
  [
    'expo-router',
    'app/_layout.tsx app/(tabs)/index.tsx app/(tabs)/explore.tsx app/+not-found.tsx',
    '/ /explore',
  ],
])('finds the pages of a project that uses %s', async (name, files, routes) => {
  const empty = Object.fromEntries(files.split(' ').map((file) => [file, '']));
  expect(await pagesOf(name, empty)).toBe(routes);
});

test.each([
  ['vue-router/auto-routes', 'src/router.ts', '/ /login /users/:'],
  ['~pages', 'src/main.tsx', '/ /: /login'],
  ['./table', 'src/router.ts', ''],
])(
  "takes a Vue app's files for pages only if its routes come from a plugin: %s",
  async (from, file, routes) => {
    const files = ['(main)/index.vue', 'login.vue', 'users.[id].vue'].map((name) => [
      `src/pages/${name}`,
      '',
    ]);
    const router = { [file]: `import { routes } from '${from}';` };
    expect(await pagesOf('vue-router', { ...router, ...Object.fromEntries(files) })).toBe(routes);
  },
);

test.each([
  [
    'next',
    'app/go/page.tsx',
    `export default async function Go() { await ship(); redirect('/'); }`,
  ],
  [
    'next',
    'app/go/page.tsx',
    `export default async () => { const user = await db.user.update({}); return <Done />; }`,
  ],
  [
    'next',
    'pages/go.js',
    `export const getServerSideProps = async () => { await db.delete(); }; export default () => <Done />;`,
  ],
  [
    '@sveltejs/kit',
    'src/routes/go/+page.svelte',
    `<script>onMount(() => { ship().then(() => goto('/')); });</script><p>Wait</p>`,
  ],
  ['@remix-run/react', 'app/routes/go.tsx', `export const loader = () => ship();`],
])('takes a file that acts for no page of %s: %s', async (name, file, text) => {
  expect(await pagesOf(name, { [file]: text })).toBe('');
});

test('takes no path for a page that Next.js may hand to another server', async () => {
  const files = { 'app/[...all]/page.tsx': '', 'next.config.js': 'export default { rewrites };' };
  expect(await pagesOf('next', files)).toBe('');
});

test("reads React Router's routes.ts", async () => {
  const pages = await pagesOf('@react-router/dev', {
    'app/routes.ts': `export default [index('home.tsx'), layout('shell.tsx', [...prefix('shop', [route(':id', 'item.tsx')])])];`,
    ...{ 'app/home.tsx': '', 'app/shell.tsx': '', 'app/item.tsx': '' },
  });
  expect(pages).toBe('/ /shop/:');
});

test('a page that is declared beside its code is known, if a router loads it lazily', async () => {
  const pages = await pagesOf('vue-router', {
    'src/dice/index.ts':
      "export default tool({\n  path: '/dice',\n  component: () => import('./Dice.vue'),\n});",
    'src/dice/Dice.vue': '<template><p>Six</p></template>',
    'src/actions.ts': "export default [{ path: '/reset', component: Icon }];",
  });
  expect(pages).toBe('/dice');
});
