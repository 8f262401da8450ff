import { expect, test } from 'vitest';
import { findAnnouncement } from './announcements.ts';

test.each([
  [
    'Vite',
    '  \x1b[32m➜\x1b[39m  \x1b[1mLocal\x1b[22m:   \x1b[36mhttp://localhost:\x1b[1m5173\x1b[22m/\x1b[39m\n  ➜  Network: http://192.168.1.4:5173/',
    'http://localhost:5173/',
  ],
  ['Laravel', '   INFO  Server running on [http://127.0.0.1:8000].', 'http://127.0.0.1:8000/'],
  [
    'Vite with a base',
    '[web]   ➜  Local:   https://localhost:5173/shop/',
    'https://localhost:5173/shop/',
  ],
  [
    'Vite under Turborepo',
    'web:dev:   ➜  Local:   http://localhost:5173/',
    'http://localhost:5173/',
  ],
  [
    'Next.js',
    '▲ Next.js 16.5.3\n- Local:         http://localhost:3000\n',
    'http://localhost:3000/',
  ],
  [
    'Next.js under Docker Compose',
    'web-1  |    - Local:  http://localhost:3000',
    'http://localhost:3000/',
  ],
  [
    'older Next.js',
    'ready - started server on 0.0.0.0:3000, url: http://localhost:3000',
    'http://localhost:3000/',
  ],
  [
    'webpack',
    '<i> [webpack-dev-server] Loopback: http://localhost:8080/, http://[::1]:8080/',
    'http://localhost:8080/',
  ],
  [
    'older webpack',
    'ℹ ｢wds｣: Project is running at http://0.0.0.0:8080/',
    'http://127.0.0.1:8080/',
  ],
  [
    'Create React App',
    'You can now view shop in the browser.\r\n\r\n  Local:            http://localhost:3000\r\n',
    'http://localhost:3000/',
  ],
  [
    'Create React App offline',
    'You can now view shop in the browser.\n\n  http://localhost:3000\n',
    'http://localhost:3000/',
  ],
  [
    'Angular',
    '** Angular Live Development Server is listening on localhost:4200, open your browser on http://localhost:4200/ **',
    'http://localhost:4200/',
  ],
  [
    'Nuxt',
    '  ➜ Local:    http://[::]:3000/\n  ➜ DevTools: http://localhost:3001/',
    'http://localhost:3000/',
  ],
  ['Astro', '┃ Local    http://localhost:4321/', 'http://localhost:4321/'],
  [
    'Expo',
    '› Metro waiting on exp://192.168.1.4:8081\n› Web is waiting on http://localhost:8081',
    'http://localhost:8081/',
  ],
  ['Python', 'Serving HTTP on :: port 8000 (http://[::]:8000/) ...', 'http://localhost:8000/'],
  ['Django', 'Starting development server at http://127.0.0.1:8000/', 'http://127.0.0.1:8000/'],
  ['Flask', ' * Running on http://127.0.0.1:5000', 'http://127.0.0.1:5000/'],
  ['Flutter', 'lib/main.dart is being served at http://localhost:52011', 'http://localhost:52011/'],
  [
    'a front end beside its back end',
    '  ➜  Local: http://localhost:5173/\nServer listening on http://localhost:4000',
    'http://localhost:5173/',
  ],
  [
    'a server that was started again',
    '  Local: http://localhost:5173/\n  Local: http://localhost:5174/',
    'http://localhost:5174/',
  ],
])('finds the address of %s', (_, output, url) => {
  expect(findAnnouncement(output)?.url).toBe(url);
});

test.each([
  '$ curl -s http://localhost:3000/health',
  'GET http://localhost:3000/cart 200 in 12ms',
  'Debugger listening on ws://127.0.0.1:9229/1c8f',
  'The Dart VM service is listening on http://127.0.0.1:50300/abc=/',
  'The Flutter DevTools debugger and profiler is available at: http://127.0.0.1:9101',
  'Waiting on http://localhost:8081',
  '› Metro waiting on http://localhost:8081',
  'Starting dev server on http://localhost:8081',
  'API listening on http://localhost:4000',
  'Error: no server running at http://localhost:3000',
  "console.log('Server running at http://localhost:3000');",
  'The app will be available at http://localhost:3000.',
  '  ➜  Local:   http://192.168.1.4:5173/',
  '  ➜  Local:   http://localhost.shop.test:5173/',
  '  ➜  Local:   http://localhost:99999/',
])('finds none in: %s', (output) => {
  expect(findAnnouncement(output)?.url).toBeUndefined();
});

const EXPO_PIPED =
  'Starting Metro Bundler\n\nWaiting on http://localhost:8081\n\nLogs for your project will appear below.\n';

test.each([
  ['npx expo start --web --port 8081', EXPO_PIPED],
  ['cd shop && yarn web', EXPO_PIPED],
  ['npm start', `> shop@1.0.0 start\n> expo start -w\n\n${EXPO_PIPED}`],
  ['npm start', `${EXPO_PIPED}Web Bundled 412ms index.js (187 modules)\n`],
])('finds the address of Expo for the web, run by %s with no terminal', (command, output) => {
  expect(findAnnouncement(output, command)?.url).toBe('http://localhost:8081/');
});

test.each(['npx expo start', 'npx expo start --ios', 'cd web && npm start'])(
  'leaves an Expo app to its phone when run by %s',
  (command) => {
    expect(findAnnouncement(EXPO_PIPED, command)?.url).toBeUndefined();
  },
);
