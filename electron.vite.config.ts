import { writeFileSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { execaSync } from 'execa';
import { build, type Plugin } from 'vite';
import { pageBundle } from './src/main/capture/web/page-bundle.ts';
import { BUILD_FILE } from './src/main/system/build.ts';
import { ENTRY_POINTS, version } from './src/main/system/layout.ts';

const { hook, ...programs } = ENTRY_POINTS;

/**
 * The hook starts around every tool call, so it is built apart, as one CommonJS file with only the
 * code that it runs. Sharing the others' modules would make it take half as long again.
 */
const buildHook: Plugin = {
  name: 'build-hook',
  async closeBundle() {
    await build({
      configFile: false,
      logLevel: 'warn',
      build: {
        ssr: hook,
        outDir: 'out/main',
        emptyOutDir: false,
        rolldownOptions: {
          output: { format: 'cjs', entryFileNames: 'hook.cjs' },
          treeshake: { moduleSideEffects: false },
        },
      },
    });
  },
};

/** The code that runs in pages is bundled now, and the app holds it as a string. */
const bundlePageCode: Plugin = {
  name: 'bundle-page-code',
  load: {
    filter: { id: /\/page-bundle\.ts$/ },
    handler: async () =>
      `export const pageBundle = async () => ${JSON.stringify(await pageBundle())};`,
  },
};

/** Builds of one commit are equal, so that the command does not close the desktop app made of it. */
const nameBuild: Plugin = {
  name: 'name-build',
  closeBundle() {
    const git = (...args: string[]) => execaSync('git', args, { reject: false }).stdout;
    const committedAt = git('status', '--porcelain') === '' && git('log', '-1', '--format=%ct');
    writeFileSync(BUILD_FILE, `${version}+${committedAt || Math.floor(Date.now() / 1000)}\n`);
  },
};

export default defineConfig({
  main: {
    plugins: [bundlePageCode, buildHook, nameBuild],
    build: { rolldownOptions: { input: programs } },
  },
  // A sandboxed preload has to be CommonJS.
  preload: { build: { rolldownOptions: { output: { format: 'cjs' } } } },
  renderer: {
    plugins: [react()],
    build: {
      minify: true,
      // The page's policy allows no font as a data URL.
      assetsInlineLimit: 0,
      // It loads from disk, where one file is quickest.
      chunkSizeWarningLimit: 1000,
      // It takes constants from modules that also hold schemas, and has no use for those.
      rolldownOptions: { treeshake: { manualPureFunctions: ['z'] } },
    },
  },
});
