// A real Expo app under real Metro. Its web build, in Chromium, is what a stand-in phone shows.
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { chromium, type Page } from 'playwright-core';
import { refuses } from '../../../src/main/capture/loopback.ts';
import { findBrowser } from '../../../src/main/capture/web/launch.ts';
import { packageRoot } from '../../../src/main/system/layout.ts';
import { freePort } from '../free-port.ts';
import { WebSocketClient } from './json-server.ts';
import type { NativeView, PhoneApp } from './phone-app.ts';

const PACKAGES = 'e2e/soak/expo';
const COLD_BUILD_MS = 240_000;

/** Expo attaches a debugger of its own, which does not ask for this. */
const GLANCES_OWN = 'ReactNativeApplication.enable';

const FILES = {
  'index.js': `import '@expo/metro-runtime';
import { registerRootComponent } from 'expo';
import { Alert } from 'react-native';
import App from './App';

// The web build has no dialogs of its own.
Alert.alert = (...texts) => {
  const dialog = document.createElement('div');
  dialog.style = 'position: fixed; inset: 200px 20px; padding: 20px; background: #ddd';
  for (const innerText of texts)
    dialog.append(Object.assign(document.createElement('p'), { innerText, dir: 'auto' }));
  const button = { innerText: 'OK', role: 'button', onclick: () => dialog.remove() };
  dialog.append(Object.assign(document.createElement('p'), button));
  document.querySelector('[role=dialog]')?.remove();
  document.body.append(Object.assign(dialog, { role: 'dialog' }));
};
registerRootComponent(App);
`,
  'App.tsx': `import { useState } from 'react';
import { Pressable, Text, View } from 'react-native';
import { Account } from './Account';

export default function App() {
  const [isOpen, setOpen] = useState(false);
  return (
    <View style={{ flex: 1, padding: 24, paddingTop: 72, gap: 20, backgroundColor: '#fff' }}>
      {isOpen ? <Account /> : <Cart open={() => setOpen(true)} />}
    </View>
  );
}

function Cart({ open }) {
  return (
    <>
      <Text style={{ fontSize: 28 }}>Your cart</Text>
      <Text style={{ fontSize: 18 }}>Green tea</Text>
      <Text style={{ fontSize: 18 }}>Total 42.00</Text>
      <Pressable role="button" onPress={open} style={{ padding: 14, backgroundColor: '#1d4ed8' }}>
        <Text style={{ color: '#fff', fontSize: 18 }}>Account</Text>
      </Pressable>
    </>
  );
}
`,
  'Account.tsx': `import { Text } from 'react-native';

const user = { name: 'Ada', city: 'Київ' };

export function Account() {
  return (
    <>
      <Text style={{ fontSize: 28 }}>Your profile</Text>
      <Text style={{ fontSize: 18 }}>{\`Hello, \${user.name}\`}</Text>
      <Text style={{ fontSize: 18 }}>Member since 1999</Text>
    </>
  );
}
`,
  'app.json': JSON.stringify({ expo: { name: 'shop', slug: 'shop', scheme: 'shop' } }),
  '.gitignore': 'node_modules\n.expo\n',
};

export type ExpoApp = Awaited<ReturnType<typeof startExpoApp>>;

export async function startExpoApp() {
  const { installPackages } = await import('../../../scripts/setup/node.mjs');
  installPackages(PACKAGES);
  await using setUp = new AsyncDisposableStack();
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'glance-expo-')));
  setUp.defer(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const write = (name: string, text: string) => fs.writeFileSync(path.join(root, name), text);
  const modules = fs.realpathSync(path.join(packageRoot, PACKAGES, 'node_modules'));
  const manifest = JSON.parse(
    fs.readFileSync(path.join(packageRoot, PACKAGES, 'package.json'), 'utf8'),
  );
  for (const [name, text] of Object.entries(FILES)) write(name, text);
  write('package.json', JSON.stringify({ ...manifest, main: 'index.js' }));
  write(
    'metro.config.js',
    `module.exports = require('expo/metro-config').getDefaultConfig(__dirname);
module.exports.watchFolders = [${JSON.stringify(modules)}];
// The proxy allows a second debugger only with its debugger app, which is not to be downloaded.
const proxy = require('./node_modules/@react-native/dev-middleware/dist/createDevMiddleware.js');
const create = proxy.default;
proxy.default = (options) =>
  create({
    ...options,
    unstable_toolLauncher: {},
    unstable_experiments: { ...options.unstable_experiments, enableStandaloneFuseboxShell: true },
  });`,
  );
  fs.symlinkSync(modules, path.join(root, 'node_modules'));

  const port = await freePort();
  const origin = `http://localhost:${port}`;
  const cli = [path.join(modules, 'expo/bin/cli'), 'start', '--port', String(port)];
  // With CI set, Metro watches no files.
  const env = {
    CI: undefined,
    EXPO_OFFLINE: '1',
    EXPO_NO_TELEMETRY: '1',
    EXPO_NO_TYPESCRIPT_SETUP: '1',
    EXPO_UNSTABLE_HEADLESS: '1',
    NODE_ENV: 'development',
    __UNSAFE_EXPO_HOME_DIRECTORY: path.join(root, '.expo/home'),
  };
  const metro = execa(process.execPath, cli, {
    cwd: root,
    env,
    all: true,
    reject: false,
    killDescendants: true,
  });
  let output = '';
  metro.all.on('data', (chunk) => (output += chunk));
  setUp.defer(async () => void (metro.kill(), await metro));
  while (await refuses('localhost', port)) {
    if (metro.nodeChildProcess.exitCode !== null) throw new Error(`Expo did not start: ${output}`);
    await sleep(200);
  }

  const browser = await chromium.launch({ executablePath: await findBrowser(null) });
  setUp.defer(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 400, height: 800 } });
  const load = async () => {
    await page.goto(origin, { timeout: COLD_BUILD_MS });
    await page.getByText('Your cart').waitFor();
  };
  await load();
  const resources = setUp.move();

  return {
    root,
    origin,
    page,
    screen: asPhoneApp(page),
    output: () => output,
    /** Puts the code and the screen back as they were at first. */
    async reset() {
      for (const name of ['App.tsx', 'Account.tsx'] as const) write(name, FILES[name]);
      await sleep(1000);
      await load();
    },
    /** Asks for the code as an app on a phone does when it starts. */
    async launchOn(platform: string) {
      const headers = { 'expo-platform': platform };
      const { launchAsset } = await (await fetch(origin, { headers })).json();
      const response = await fetch(launchAsset.url.replace(/\/\/[^/]+/, `//localhost:${port}`));
      const code = await response.text();
      if (!response.ok) throw new Error(code);
    },
    close: () => resources.disposeAsync(),
  };
}

function asPhoneApp(page: Page): PhoneApp {
  return {
    // Only the web build has this badge.
    screenshot: () =>
      page.screenshot({ style: '.__expo_fast_refresh { display: none !important }' }),
    views: () => page.evaluate(readViews),
    tap: (x, y) => page.mouse.click(x, y),
    swipe: (dy) => page.mouse.wheel(0, -dy),
    type: (text) => page.keyboard.type(text),
    press: (key) => page.keyboard.press(key),
    back: () => page.goBack(),
    open: () => false,
    setDark: (isDark) => page.emulateMedia({ colorScheme: isDark ? 'dark' : 'light' }),
  };
}

/** Runs in the page. React Native for the web gives each text a direction. */
function readViews(): NativeView {
  const viewOf = (element: Element): NativeView => {
    const { x, y, width: w, height: h } = element.getBoundingClientRect();
    const box = { x, y, w, h };
    const text = (element as HTMLElement).innerText;
    if (element.matches('[role=button]')) return { kind: 'button', box, text };
    if (element.matches('[dir=auto]')) return { kind: 'text', box, text };
    return { kind: 'group', box, children: [...element.children].map(viewOf) };
  };
  const root = viewOf(document.querySelector('#root')!);
  const dialog = document.querySelector('[role=dialog]');
  return dialog ? { ...root, children: [viewOf(dialog)] } : root;
}

/** Joins Metro's debugger proxy as an app on a device does. Its `sessions` are Glance's. */
export async function joinProxy({ origin }: ExpoApp, name: string, isShared: boolean) {
  const query = new URLSearchParams({ name, app: 'com.example.shop', device: `${isShared}` });
  const socket = new WebSocketClient(`${origin.replace('http', 'ws')}/inspector/device?${query}`);
  const capabilities = { nativePageReloads: true, supportsMultipleDebuggers: isShared };
  const pages = [{ id: '1', title: 'Shop', app: 'com.example.shop', vm: 'Hermes', capabilities }];
  const sessions = new Set<string>();
  const send = (event: string, payload: object) => socket.send(JSON.stringify({ event, payload }));
  socket.on('message', (data: Buffer) => {
    const { event, payload } = JSON.parse(String(data));
    if (event === 'getPages') send('getPages', pages);
    if (event === 'wrappedEvent' && payload.wrappedEvent.includes(GLANCES_OWN))
      sessions.add(payload.sessionId);
    if (event === 'disconnect') sessions.delete(payload.sessionId);
  });
  await once(socket, 'open');
  while (!(await (await fetch(`${origin}/json/list`)).text()).includes(`device=${isShared}`))
    await sleep(100);
  return {
    sessions,
    emit(method: string, params: object) {
      const wrappedEvent = JSON.stringify({ method, params });
      for (const sessionId of sessions)
        send('wrappedEvent', { pageId: '1', sessionId, wrappedEvent });
    },
    close: () => socket.close(),
  };
}
