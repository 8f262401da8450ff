import { expect, test } from 'vitest';
import { projectName } from './project-names.ts';

const namesOf = (...roots: string[]) => roots.map((root) => projectName(root, roots));

test('names a project by its folder alone where that is enough', () => {
  expect(namesOf('/home/dev/shop', 'C:\\code\\blog')).toEqual(['shop', 'blog']);
});

test('adds parents until folders of one name differ', () => {
  expect(namesOf('/dev/shop/apps/web', '/dev/blog/apps/web', '/dev/docs/web')).toEqual([
    'shop/apps/web',
    'blog/apps/web',
    'docs/web',
  ]);
});

test('gives the whole path of one that is the end of another', () => {
  expect(namesOf('/web', '/srv/web', '/')).toEqual(['/web', 'srv/web', '/']);
});
