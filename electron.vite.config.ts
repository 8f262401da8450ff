import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { ENTRY_POINTS } from './src/main/system/layout.ts';

export default defineConfig({
  main: { build: { rolldownOptions: { input: ENTRY_POINTS } } },
  // A sandboxed preload has to be CommonJS.
  preload: { build: { rolldownOptions: { output: { format: 'cjs' } } } },
  // The page's policy allows no font or script as a data URL.
  renderer: { plugins: [react()], build: { minify: true, assetsInlineLimit: 0 } },
});
