import { expect, test } from 'vitest';
import { makeFolder } from '../../../testing/folder.ts';
import type { Kind } from '../../capture/web/traffic/request.ts';
import { unstamp, withoutSourceMap } from '../../frameworks/vite/modules.ts';
import { canChange } from './reach.ts';

const SITE = 'http://localhost:5173/';
const FILES = {
  'package.json': { dependencies: { react: '19' } },
  'src/Cart.tsx': '',
  'src/pages.ts': `import.meta.glob('./*.tsx')`,
  'src/plain.css': 'p { margin: 0 }',
  'src/Tag.vue': `<b @click="$emit('x')"/><style>@reference 'tailwindcss'; b { @apply p-1 }</style>`,
  'src/theme.scss': `@use 'colours';`,
  'src/utilities.css': `@import 'tailwindcss';`,
};
const VITE = { viteBase: SITE };
const NEXT = { rendersOnServer: true };

test.each([
  [VITE, 'src/Nav.tsx', 'script src/Cart.tsx', false],
  [VITE, 'src/Cart.tsx', 'script src/Cart.tsx?raw', true],
  [VITE, '.env.local', 'script src/Cart.tsx', true],
  [VITE, 'src/Nav.tsx', 'script src/pages.ts', true],
  [VITE, 'src/Nav.tsx', 'script @id/virtual:routes', true],
  [VITE, 'src/Nav.tsx', 'script src/plain.css', false],
  [VITE, 'src/Nav.tsx', 'script src/utilities.css /*! tailwindcss v4 */', true],
  [VITE, 'src/plain.css', 'script src/Tag.vue?vue&type=style', false],
  [VITE, 'src/_colours.scss', 'script src/theme.scss', true],
  [{ ...VITE, since: 0 }, 'src/Nav.tsx', 'script src/Cart.tsx', true],
  [VITE, 'package.json', 'script node_modules/.vite/deps/react.js', false],
  [
    { ...VITE, packages: { react: '18' } },
    'package.json',
    'script node_modules/.vite/deps/react.js',
    true,
  ],
  [VITE, 'src/Nav.tsx', 'data api/orders', false],
  [VITE, 'server/orders.ts', 'data api/orders', true],
  [VITE, 'src/Nav.tsx', 'asset logo.png', false],
  [VITE, 'public/logo.png', 'asset logo.png', true],
  [NEXT, 'app/cart/page.tsx', 'document team', false],
  [NEXT, 'app/cart/page.tsx', 'document cart', true],
  [NEXT, 'components/Nav.tsx', 'document team', true],
  [NEXT, 'pages/team.tsx', 'data _next/data/development/team.json', true],
  [NEXT, 'components/Nav.tsx', 'script _next/a.js "[project]/components/Tag.tsx"', false],
  [NEXT, 'components/Nav.tsx', 'script _next/a.js "[project]/components/Nav.tsx"', true],
  [NEXT, 'public/logo.png', 'asset _next/image?url=%2Flogo.png', true],
  [{}, 'docs/intro.md', 'asset images/menu-0123456789abcdef.png', false],
  [{}, 'docs/intro.md', 'data api/pages', true],
  [{}, 'src/cart.js', 'script minified.js', true],
  [{}, 'assets/app.scss', 'style assets/app-0123456789abcdef.css', true],
])('on %j, an edit to %s and the answer "%s": can change is %s', (facts, file, given, expected) => {
  const { root, at } = makeFolder(FILES);
  const [kind, name, ...words] = given.split(' ');
  const body = Buffer.from(words.join(' ') || 'built');
  const answer = { url: SITE + name, kind: kind as Kind, status: 200, headers: {}, body, at: 0 };
  const site = {
    root,
    since: Infinity,
    packages: { react: '19' },
    rendersOnServer: false,
    sends: () => false,
    ...facts,
  };
  expect(canChange({ file: at(file), at: 0 }, answer, site)).toBe(expected);
});

test("takes Vite's stamps out of a module's imports, and nothing else", () => {
  const code = (t: string, v: string) =>
    `import "/src/a.vue?${t}vue&type=style"; import "/node_modules/.vite/deps/b.js${v}"; "/é.png?v=0123abcd"`;
  const body = Buffer.from(code('t=1700000000000&', '?v=0123abcd'));
  const headers = { 'content-type': 'text/javascript' };
  const answer = unstamp({ url: SITE, kind: 'script', status: 200, headers, body, at: 0 });
  expect(answer.body.toString()).toBe(code('', ''));
});

test("a package's source map is left out, but not code that only speaks of one", () => {
  const strip = (code) =>
    withoutSourceMap({ url: SITE, headers: {}, body: Buffer.from(code) }).body.toString();
  const link = '\n//# sourceMappingURL=data:application/json;base64,e30=';
  expect([link, `${link}\n`].map((end) => strip(`run();${end}`))).toEqual(['run();', 'run();']);
  const quoting = `const end = \`${link}\`;\nrun(end);`;
  expect(strip(quoting)).toBe(quoting);
});
