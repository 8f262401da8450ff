import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packageUsing } from '../../../testing/folder.ts';
import { siteOf } from './testing/site.ts';

const PLAIN = {
  'index.html': '<link rel="stylesheet" href="site.css"><a href="about.html">About</a>',
  'about.html': '<link rel="stylesheet" href="site.css"><link rel="stylesheet" href="about.css">',
  'docs/index.html': '',
  'site.css': '',
  'about.css': '',
};

test('judges a style sheet on the files that link it, and offers other links', async () => {
  const site = siteOf(PLAIN, { links: ['/index.html', '/cart/add/3', '/cart/add/4'] });
  expect(await site.pages()).toBe('/? /about.html? /docs/?');
  expect(await site.pages('site.css')).toBe('/ /about.html');
  expect(await site.pages('about.css')).toBe('/about.html');
  expect(await site.pages('new.html')).toBe('/new.html');
  expect((await site.find()).offered).toEqual(['/cart/add/3']);
});

test.each([
  ['/', 'site/', '/about.html'],
  ['/site/', 'site/', '/site/about.html'],
  ['/shop/', '', '/shop/about.html'],
])('finds the folder that is served at %s', async (home, folder, route) => {
  const files = Object.entries(PLAIN).map(([name, text]) => [folder + name, text]);
  const site = siteOf(Object.fromEntries(files), { home });
  expect(await site.pages(`${folder}about.css`)).toBe(route);
  expect(await site.pages(`${folder}index.html`)).toBe(home);
});

test('keeps off avoided routes, but not off the target', async () => {
  const files = { ...PLAIN, '.glance.json': { avoid: ['/', 'docs', '/admin/*'] } };
  const site = siteOf(files, { named: ['/admin/users?page=2', '/cart'] });
  expect(await site.pages()).toBe('/? /cart? /about.html?');
});

test('makes Next.js compile only the routes that an edit reaches', async () => {
  const site = siteOf(
    {
      'package.json': packageUsing('next'),
      'app/layout.tsx': `import './globals.css';`,
      'app/globals.css': '',
      'app/page.tsx': '',
      'app/cart/page.tsx': `import { Total } from '@/components/Total';`,
      'app/posts/[id]/page.tsx': '',
      'app/users/[id]/page.tsx': '',
      'components/Total.tsx': '',
    },
    { links: ['/posts/all.pdf', '/posts/1', '/posts/2', '/posts/1/delete'] },
  );
  expect(await site.pages()).toBe('/?');
  expect(await site.pages('lib/db.ts')).toBe('/?');
  expect(await site.pages('components/Total.tsx')).toBe('/cart');
  expect(await site.pages('app/globals.css')).toBe('(/) (/posts/1) (/cart)');
  expect((await site.find('app/users/[id]/page.tsx')).unfilled).toEqual(['/users/:']);
});

test('follows imports, aliases, indexes and layouts under a file router', async () => {
  const { pages } = siteOf(
    {
      'package.json': packageUsing('next'),
      'app/layout.tsx': `import { Nav } from '@/components';`,
      'app/page.tsx': '',
      'app/cart/page.tsx': `import { Total } from '../../components';`,
      'app/posts/[id]/page.tsx': `import { Price } from '@/components';`,
      'components/index.ts': `export * from './Nav'; export * from './Price'; export { default as Total } from './Total';`,
      'components/Nav.tsx': 'export const Nav = 1;',
      'components/Price.tsx': 'export function Price() {}',
      'components/Total.tsx': `import { Price } from './Price';`,
    },
    { links: ['/posts/1?delete=1', '/posts/2'], named: ['/posts/7'] },
  );
  expect(await pages('components/Total.tsx')).toBe('/cart');
  expect(await pages('components/Price.tsx')).toBe('/posts/7 /cart');
  expect(await pages('components/Nav.tsx')).toBe('(/) (/posts/7) (/cart)');
  expect(await pages('components/Nav.tsx', 'app/pricing/page.tsx')).toMatch(/^\/pricing \(\/\) /);
});

test('sees through an index that imports its files and lists them', async () => {
  const { pages } = siteOf({
    'package.json': packageUsing('next'),
    'app/page.tsx': `import { Nav } from '../ui';`,
    'app/cart/page.tsx': `import { Sum } from '../../ui';`,
    'ui/index.ts': `import './all.css';\nimport Nav from './Nav';\nimport { Total } from './Total';\n\nexport {\n  Nav,\n  Total as Sum,\n};\n`,
    'app/shop/page.tsx': `import Shop from '../../ui/Shop';\nexport { Shop as default };`,
    'ui/Shop.tsx': 'export default 1;',
    'ui/all.css': '',
    'ui/Nav.tsx': 'export default 1;',
    'ui/Total.tsx': 'export const Total = 1;',
  });
  expect(await pages('ui/Total.tsx')).toBe('/cart');
  expect(await pages('ui/Shop.tsx')).toBe('/shop');
  expect(await pages('ui/all.css')).toBe('/ /cart');
});

test("goes by a page's words where its source is not known", async () => {
  const { pages } = siteOf(
    {
      'src/Team.tsx': `import Dialog from './Dialog'; <h1>Who works here</h1>`,
      'src/Dialog.tsx': '',
    },
    { named: ['/people'], seen: [{ route: '/people', text: 'WHO WORKS HERE Ada' }] },
  );
  expect(await pages('src/Dialog.tsx')).toBe('/people');
});

test('finds the page of a Markdown file by its prose or its name, though nothing imports it', async () => {
  const { pages } = siteOf(
    {
      'package.json': packageUsing('next'),
      'app/posts/[slug]/page.tsx': '',
      'content/home.md': '# Hello\n\nWe bake **bread** every morning before the town wakes.',
      'content/2030-01-05-rye.md': '',
    },
    {
      links: ['/posts/spelt', '/posts/rye', '/posts/about'],
      seen: [{ route: '/posts/about', text: 'We bake bread every morning before the town wakes.' }],
    },
  );
  expect(await pages('content/home.md')).toBe('/posts/about');
  expect(await pages('content/2030-01-05-rye.md')).toBe('/posts/rye');
});

test("follows Nuxt's components, and a package beside the app", async () => {
  const { pages } = siteOf(
    {
      'web/package.json': packageUsing('nuxt', '@shop/ui'),
      'web/pages/index.vue': '<template><base-card /></template>',
      'web/pages/cart.vue': `<script setup>import { Badge } from '@shop/ui'</script>`,
      'web/components/base/Card.vue': '',
      'ui/package.json': { name: '@shop/ui' },
      'ui/src/index.ts': `export { default as Badge } from './Badge.vue';`,
      'ui/src/Badge.vue': '',
    },
    { app: 'web' },
  );
  expect(await pages('web/components/base/Card.vue')).toBe('/');
  expect(await pages('ui/src/Badge.vue')).toBe('/cart');
});

test('sees a file that has changed since the last call', async () => {
  const site = siteOf(PLAIN);
  expect(await site.pages('about.css')).toBe('/about.html');
  writeFileSync(site.at('docs/index.html'), '<link rel="stylesheet" href="../about.css">');
  expect(await site.pages('about.css')).toBe('/about.html /docs/');
});

test.each([
  [{ 'mkdocs.yml': '' }, 'docs', '/guide/tea/'],
  [{ 'hugo.toml': '' }, 'content', '/guide/tea/'],
  [{ 'package.json': packageUsing('@docusaurus/core') }, 'docs', '/docs/guide/tea'],
  [{ 'package.json': packageUsing('@11ty/eleventy') }, 'src', '/guide/tea/'],
])("takes a link to a generator's Markdown for a page, with %o", async (marks, folder, tea) => {
  const rye = tea.replace('tea', 'rye');
  const site = siteOf(
    { ...marks, [`${folder}/guide/rye.md`]: '', [`${folder}/guide/tea.md`]: '' },
    { links: [rye, tea, '/subscribe'] },
  );
  expect(await site.pages(`${folder}/guide/tea.md`)).toBe(tea);
  expect(await site.pages('theme/extra.css')).toBe(`/? ${rye}?`);
  expect((await site.find()).offered).toEqual(['/subscribe']);
});
