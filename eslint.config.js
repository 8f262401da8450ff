import js from '@eslint/js';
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
  { files: ['src/main/index.ts', 'src/main/desktop/**', 'src/preload/**'], rules: forbid('sharp') },
  { files: ['src/main/imaging/worker/**'], rules: forbid('electron') },
  { files: ['src/renderer/**'], extends: [reactHooks.configs.flat.recommended] },
  { files: tests, rules: { 'no-restricted-imports': 'off' } },
);
