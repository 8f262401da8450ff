import { expect, test } from 'vitest';
import { packageUsing } from '../../../../e2e/support/folder.ts';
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
    { links: ['/posts/1', '/posts/2', '/posts/1/delete'] },
  );
  expect(await site.pages()).toBe('/?');
  expect(await site.pages('lib/db.ts')).toBe('/?');
  expect(await site.pages('components/Total.tsx')).toBe('/cart');
  expect(await site.pages('app/globals.css')).toBe('(/) (/posts/1) (/cart)');
  expect((await site.find('app/users/[id]/page.tsx')).unfilled).toEqual(['/users/:']);
});
