// The real app in this process, and a stand-in phone that runs an app with a tree.
import { onTestFinished } from 'vitest';
import { makeFolder, packageUsing } from '../../src/testing/folder.ts';
import { startAndroid } from './targets/android-device.ts';
import { DrawnApp } from './targets/drawn-app.ts';
import { runOnSimulator } from './targets/simulator-app.ts';
import { startSimulator } from './targets/simulator.ts';
import { startApp } from './workbench.ts';

const FILES = { 'package.json': packageUsing('react-native'), 'app.json': { scheme: 'shop' } };

const newShop = () =>
  new DrawnApp({
    home: [
      'Корзина',
      'Green tea',
      'Total 42.00',
      { kind: 'button', text: 'Pay now' },
      { kind: 'button', text: 'Account', to: 'account' },
    ],
    account: [
      'Your profile',
      'Hello, Ada',
      { kind: 'field', hint: 'Nickname', text: 'old' },
      { kind: 'password', hint: 'Key' },
      { kind: 'button', text: 'Save', disabled: true },
    ],
    about: ['About us', 'Since 1999', 'Made in Kyiv'],
  });

async function begin(env: Record<string, string>, project: ReturnType<typeof makeFolder>) {
  const app = startApp(env);
  const agent = app.agent(project);
  await agent.turn();
  /** Waits for the tree too, which an edit never does. */
  const baseline = () => agent.ask('baseline');
  await baseline();
  return { app, agent, project, baseline };
}

export async function startAndroidShop(project = makeFolder(FILES), env = {}) {
  const device = await startAndroid();
  onTestFinished(() => device.close());
  const shop = (device.app = newShop());
  return { device, shop, ...(await begin({ ...device.env, ...env }, project)) };
}

export async function startIosShop(driver?: 'GLANCE_AXE' | 'GLANCE_IDB') {
  const simulator = await startSimulator();
  onTestFinished(simulator.close);
  const shop = newShop();
  const { tool, state, close } = await runOnSimulator(simulator, shop);
  onTestFinished(close);
  const env = { ...simulator.env, ...(driver && { [driver]: tool }) };
  return { simulator, shop, state, ...(await begin(env, makeFolder(FILES))) };
}
