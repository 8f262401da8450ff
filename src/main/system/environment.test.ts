import { expect, test } from 'vitest';
import { inheritedEnvironment } from './environment.ts';

test('keys stay behind, and what the tools need goes along as it is spelt', () => {
  const needed = { Path: 'C:\\bin', LC_ALL: 'C', GLANCE_ADB: '/adb', no_proxy: '.test' };
  const keys = { OPENAI_API_KEY: 'made up', PATH_TOKEN: 'made up', NODE_OPTIONS: '--inspect' };
  expect(inheritedEnvironment([], { ...needed, ...keys })).toEqual(needed);
  expect(inheritedEnvironment(['GTK_*'], { GTK_THEME: 'Dark' })).toEqual({ GTK_THEME: 'Dark' });
});

test('a proxy goes along without its password', () => {
  const env = { https_proxy: 'http://me:p@ss@proxy.test:3128', ALL_PROXY: 'me:pass@proxy.test' };
  expect(inheritedEnvironment([], env)).toEqual({
    https_proxy: 'http://proxy.test:3128',
    ALL_PROXY: 'proxy.test',
  });
});

test("Hermes' scratch folder is no temporary folder for the app, but the user's own is", () => {
  const scratch = '/home/me/.hermes/profiles/work/cache/scratch';
  const env = { HERMES_SCRATCH_DIR: scratch, TMPDIR: scratch, TMP: scratch, TEMP: '/mine' };
  expect(inheritedEnvironment([], env)).toEqual({ TEMP: '/mine' });
});
