import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { ENTRY_POINTS } from './src/main/system/layout.ts';

export default defineConfig({
  main: { build: { rolldownOptions: { input: ENTRY_POINTS } } },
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
