import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const walls = {
  electron: 'Only src/main/index.ts, src/main/desktop and the preload may import electron.',
  sharp: "sharp clashes with Electron's GLib, so only the image worker may load it.",
};
const forbid = (...names) => ({
  'no-restricted-imports': [
    'error',
    { paths: names.map((name) => ({ name, message: walls[name], allowTypeImports: true })) },
  ],
});

// Imports run down these lists: a folder may import only those after it.
const MAIN = [
  ...['index.ts', 'headless.ts', 'desktop', 'host', 'rpc', 'app.ts'],
  ...[
    'doctor',
    'login',
    'demo',
    'report',
    'history',
    'agents',
    'pull-request',
    'turn',
    'media',
    'session',
    'store',
  ],
  ...[
    'controls',
    'check',
    'tracing',
    'before',
    'views',
    'project',
    'imaging',
    'capture',
    'frameworks',
    'source',
  ],
  ...['judge', 'events.ts', 'system'],
].map((name) => `main/${name}`);
const RENDERER = [
  ...['app', 'doctor', 'settings', 'shortcuts', 'history', 'welcome', 'turn', 'check', 'media'],
  ...['inspector', 'code', 'comments', 'work', 'viewer', 'review', 'layout', 'state', 'ui'],
].map((name) => `renderer/${name}`);

const downwards = (folders) =>
  folders.slice(1).map((folder, index) => ({
    target: `src/${folder}`,
    from: folders.slice(0, index + 1).map((above) => `src/${above}`),
    message: 'Imports run down the lists in eslint.config.js.',
  }));
const zones = [
  ...downwards(['cli', ...MAIN, 'shared']),
  ...downwards([...RENDERER, 'shared']),
  { target: ['src/renderer', 'src/preload'], from: ['src/main', 'src/cli'] },
  { target: ['src/main', 'src/cli', 'src/shared'], from: ['src/renderer', 'src/preload'] },
];

const tests = ['**/*.test.{ts,tsx}', '**/testing/**'];

export default defineConfig(
  globalIgnores(['out', 'dist', '.cache', '**/.next']),
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: tests,
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: forbid('electron', 'sharp'),
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: tests,
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/resolver-next': [createNodeResolver()],
    },
    rules: {
      'import-x/no-restricted-paths': ['error', { zones }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
    },
  },
  { files: ['src/main/index.ts', 'src/main/desktop/**', 'src/preload/**'], rules: forbid('sharp') },
  { files: ['src/main/imaging/worker/**'], rules: forbid('electron') },
  { files: ['src/renderer/**'], extends: [reactHooks.configs.flat.recommended] },
  {
    files: ['src/**/*.test.{ts,tsx}', 'src/**/testing/**', 'scripts/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: '/(?:e2e|eval|bench)/',
              message: 'A test that needs these belongs in e2e/parts.',
            },
          ],
        },
      ],
    },
  },
);
