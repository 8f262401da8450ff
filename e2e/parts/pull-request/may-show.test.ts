import { expect, test } from 'vitest';
import { changedFiles, findBase } from '../../../src/main/pull-request/git.ts';
import { mayShow } from '../../../src/main/pull-request/may-show.ts';
import { makeRepository } from '../../support/repository.ts';

const APP = { 'src/App.tsx': 'export const App = () => <p>Hi</p>;', 'README.md': 'In Markdown' };

test.each([
  ['an app that draws no docs', APP, 'vite', false],
  ['an app that links to them', { ...APP, 'a.ts': "'https://a.test/README.md'" }, 'vite', false],
  ['an app with a chance hash', { ...APP, 'yarn.lock': 'integrity sha512-aMDXb' }, 'vite', false],
  ['an app with a parser', { ...APP, 'package-lock.json': '"micromark"' }, 'vite', true],
  ['an app that imports one', { ...APP, 'a.ts': "import '../README.md?raw'" }, 'vite', true],
  ['a generator in the command', APP, 'mkdocs serve', true],
  ['a repository of docs alone', { 'README.md': 'Hi' }, 'make serve', true],
])('whether a diff of docs may show in %s', async (_, files, command, expected) => {
  const { root, write } = makeRepository(files);
  write('README.md', 'Changed');
  write('docs/guide.md', 'New');
  const base = await findBase(root, 'main');
  expect(await mayShow({ ...base, files: await changedFiles(base) }, command)).toBe(expected);
});
