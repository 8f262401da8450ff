import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { referencePages } from '../scripts/reference.ts';
import { packageRoot } from '../src/main/system/layout.ts';

test('the reference is as `npm run reference` would write it', () => {
  expect.assertions(3);
  for (const { file, text } of referencePages()) expect(readFileSync(file, 'utf8')).toBe(text);
});

test('every link of the manual leads to a file, and to a heading that it has', () => {
  const docs = readdirSync(path.join(packageRoot, 'docs')).filter((name) => name.endsWith('.md'));
  const pages = ['README.md', ...docs.map((name) => `docs/${name}`)];
  const anchorsOf = (file) =>
    [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const dead = pages.flatMap((name) => {
    const page = path.join(packageRoot, name);
    const links = readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g);
    return [...links].flatMap(([link, target, anchor]) => {
      const file = target ? path.resolve(path.dirname(page), target) : page;
      const isLive = existsSync(file) && (!anchor || anchorsOf(file).includes(anchor));
      return isLive ? [] : [`${name}: ${link}`];
    });
  });
  expect(dead).toEqual([]);
});
