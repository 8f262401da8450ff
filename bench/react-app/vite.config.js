import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { api } from './api.js';

export default defineConfig({
  plugins: [
    react(),
    { name: 'api', configureServer: (server) => void server.middlewares.use('/api', api) },
  ],
});
