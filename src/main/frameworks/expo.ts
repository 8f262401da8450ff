import { type FileRouter, fileRoutes, withoutIndex } from '../source/file-router.ts';
import type { Framework } from './framework.ts';

const ROUTER: FileRouter = {
  page: /^(?:src\/)?app\/(.*?)(?:\.web)?\.[jt]sx$/,
  endpoint: /^(?:src\/)?app\/(.*)\+api\.[jt]s$/,
  steps: (name) =>
    /\+|_layout$|\.(?:ios|android|native)$/.test(name) ? undefined : withoutIndex(name),
  layout: /\/_layout(?:\.web)?\.[jt]sx$/,
};

const FOR_WEB =
  /\bexpo\b.{0,200} (?:--web|-w)\b|\b(?:npm|yarn|pnpm|bun)(?: run)? (?:\w+:)?web(?!\S)|^Web Bundl/m;

/** With React Native, and their bundler Metro. */
export const expo: Framework = {
  name: 'Expo',
  detect: { packages: /^(?:expo|expo-router|react-native)$/ },
  kind: 'phone',
  phoneReload: 'metro',
  routes: (code) => (code.packages.includes('expo-router') ? fileRoutes(code, ROUTER) : []),
  programs: { 'front-end': 'expo @expo/cli' },
  announcements: { 'web build': /\bWeb(?: is waiting on|:)\s+$/ },
  // Outside a terminal it says only "Waiting on", whether its app is for a phone or for the web.
  reword: (output, command) =>
    FOR_WEB.test(`${command}\n${output}`)
      ? output.replace(/^Waiting on (?=http)/gm, 'Web: ')
      : output,
  hotReload: {
    socket: /^\/hot $/,
    opening: /"register-entrypoints"/,
    news: { 'bundle-registered': 'hello', 'update-start': 'building', 'update-done': 'finished' },
  },
  overlay: {
    marker: '#error-overlay >>> div:not(:empty)',
    text: ['[data-testid=logbox_title]', 'div:has(> [data-testid=logbox_title]) + span'],
  },
  badges: ['.__expo_fast_refresh'],
};
