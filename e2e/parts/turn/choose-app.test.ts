// Choosing an app opens no page, so these tests need no browser.
import { expect, onTestFinished, test } from 'vitest';
import { placeOf } from '../../../src/main/project/place.ts';
import { NEW_SESSION } from '../../../src/main/session/state.ts';
import { chooseApp } from '../../../src/main/turn/choose-app.ts';
import { makeFolder, packageUsing } from '../../../src/testing/folder.ts';
import { targetsForTest, useEnv } from '../../support/targets/harness.ts';
import { serveFolder } from '../../support/targets/served-folder.ts';
import { startSimulator } from '../../support/targets/simulator.ts';
import { startSite } from '../../support/targets/site.ts';
import { startApp, startPhone } from '../../support/workbench.ts';

const VITE = { 'package.json': packageUsing('vite') };

async function startChooser(files: object = VITE) {
  const phone = await startSimulator();
  onTestFinished(phone.close);
  useEnv(phone.env);
  const project = makeFolder(files);
  const settings = { target: null };
  const services = { targets: targetsForTest(), store: { settings: { get: () => settings } } };
  const choose = async ({ file, state, ...caller } = {}) => {
    const place = placeOf(
      { cwd: project.root, remote: false, ...caller },
      file && project.at(file),
    );
    const signal = AbortSignal.timeout(60_000);
    return (await chooseApp(services, place, { ...NEW_SESSION, ...state }, signal))?.target;
  };
  const announced = (...servers) => ({
    announced: servers.map(([{ url }, folder, rank = 0]) => ({
      url,
      rank,
      folder: project.at(folder),
    })),
  });
  return { phone, project, settings, choose, announced };
}

const portOf = (url) => new URL(url).port;

test('ranks .glance.json, the device setting, the pin, an earlier argument and discovery', async () => {
  const { project, settings, choose, announced } = await startChooser();
  const site = await startSite({});
  const at = (name) => `${site.url}?${name}`;
  const state = announced([site]);
  expect(await choose({ state })).toBe(site.url);
  state.named = { target: at('argument'), trusted: false, root: project.root };
  expect(await choose({ state })).toBe(at('argument'));
  settings.target = at('pin');
  expect(await choose({ state })).toBe(at('pin'));
  expect(await choose({ state, device: at('device') })).toBe(at('device'));
  project.write('.glance.json', { target: at('file') });
  expect(await choose({ state, device: at('device') })).toBe(at('file'));
});

test('an argument is remembered for its own project only', async () => {
  const { phone, choose } = await startChooser({ 'package.json': packageUsing('expo') });
  const { url } = await startSite({});
  const state = { named: { target: url, trusted: false, root: '/another' } };
  expect(await choose({ state })).toBe(phone.udid);
});

test("neither a test run's server nor an API displaces the app's", async () => {
  const { choose, announced } = await startChooser();
  const [site, ephemeral, api] = await Promise.all([1, 2, 3].map(() => startSite({})));
  await ephemeral.stop();
  expect(await choose({ state: announced([site], [ephemeral], [api, '.', 3]) })).toBe(site.url);
});

test('a bundler that is announced, but has no page, gives way to the server that has', async () => {
  const { project, choose, announced } = await startChooser({ ...VITE, 'index.html': 'Shop' });
  const [bundler, site] = await Promise.all([startSite({}), startSite({ '/': 'Shop' })]);
  expect(await choose({ state: announced([bundler]) })).toBe(bundler.url);
  expect(bundler.requests).toEqual([]);
  expect(await choose({ state: announced([bundler], [site, '.', 3]) })).toBe(site.url);
  const { url } = await serveFolder(project.root);
  expect(portOf(await choose({ state: announced([bundler]) }))).toBe(portOf(url));
});

test("Laravel's Vite is not the app, also when PHP runs out of sight", async () => {
  const vite = await startSite({});
  const { choose, announced } = await startChooser({
    ...VITE,
    artisan: '',
    'public/hot': vite.url,
  });
  expect(await choose({ state: announced([vite]) })).toBeUndefined();
});

test("the project's own server is found unannounced, and followed from a port that is dead", async () => {
  const { project, choose } = await startChooser({ 'index.html': '<h1>Shop</h1>' });
  const { url } = await serveFolder(project.root);
  expect(portOf(await choose())).toBe(portOf(url));

  const old = await startSite({});
  project.write('.glance.json', { target: `${old.url}cart` });
  expect(await choose()).toBe(`${old.url}cart`);
  await old.stop();
  expect(await choose()).toMatch(`:${portOf(url)}/cart`);
});

test('what the user pinned never gives way', async () => {
  const { project, settings, choose } = await startChooser({ 'index.html': '' });
  await serveFolder(project.root);
  const pinned = await startSite({});
  await pinned.stop();
  settings.target = pinned.url;
  expect(await choose()).toBe(pinned.url);
});

test('in a git worktree, its own server outranks the committed target', async () => {
  const main = await startSite({});
  const { project, choose } = await startChooser({
    ...{ 'index.html': '', '.glance.json': { target: main.url } },
    '.git': 'gitdir: /shop/.git/worktrees/feature\n',
  });
  expect(await choose()).toBe(main.url);
  const { url } = await serveFolder(project.root);
  expect(portOf(await choose())).toBe(portOf(url));
});

test('in a monorepo each app has its own server, and a package shows in the app that uses it', async () => {
  const { choose, announced } = await startChooser({
    '.git/HEAD': '',
    'api/package.json': packageUsing('express'),
    'apps/admin/package.json': packageUsing('vite'),
    'apps/shop/package.json': packageUsing('vite', '@acme/ui'),
    'packages/ui/package.json': { name: '@acme/ui', ...packageUsing('react-dom') },
  });
  const [shop, admin, api] = await Promise.all([1, 2, 3].map(() => startSite({})));
  const state = announced([shop, 'apps/shop'], [admin, 'apps/admin'], [api, 'api']);
  expect(await choose({ state, file: 'api/routes.ts' })).toBe(api.url);
  expect(await choose({ state, file: 'apps/admin/App.tsx' })).toBe(admin.url);
  expect(await choose({ state, file: 'packages/ui/Button.tsx' })).toBe(shop.url);
});

test("with a remote terminal, only a named target is this machine's", async () => {
  const site = await startSite({});
  const { phone, choose, announced } = await startChooser({ '.glance.json': { target: site.url } });
  expect(await choose({ remote: true, state: announced([site]) })).toBeUndefined();
  expect(phone.calls()).toEqual([]);
  expect(await choose({ remote: true, device: phone.udid })).toBe(phone.udid);
});

test('a web project never falls through to a phone, and hears once how to set a target', async () => {
  const { agent, phone } = await startPhone(VITE);
  expect(await agent.edit('App.tsx')).toMatch(/Start the dev server.*\.glance\.json/);
  expect(await agent.edit('Other.tsx')).toBeUndefined();
  expect(await agent.check()).toMatchObject({ verdict: 'NO_TARGET', failing: false });
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toBeUndefined();
  await agent.turn();
  expect(await agent.edit('App.tsx')).toBeUndefined();
  expect(phone.calls()).toEqual([]);
});

test('with no sign of an app, a note in a folder is no reason to look at a simulator', async () => {
  const { agent, phone } = await startPhone({ 'package.json': {} });
  await agent.edit('README.md');
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toBeUndefined();
  expect(phone.calls()).toEqual([]);
});

test("a check uses its baseline's target, whatever has been pinned since", async () => {
  const { app, agent, phone, show } = await startPhone();
  await show('green');
  await app.call('settings.set', { target: (await startSite({})).url });
  expect((await agent.check()).target.device_id).toBe(phone.udid);
});

test('a typo in .glance.json holds up no edit, and is named to the agent and the user', async () => {
  const { agent } = await startPhone({ '.glance.json': { taget: 'x' } });
  expect(await agent.edit('App.tsx')).toMatch(/unknown key "taget"/);
  await expect(agent.check()).rejects.toThrow(/unknown key "taget"/);
  expect(await agent.verify()).toMatch(/unknown key "taget".*Correct that/);
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toMatch(/never checked.*unknown key "taget"/);
});

test('neither the agent nor a repository may name a host that the user has not allowed', async () => {
  const project = makeFolder(VITE);
  const agent = startApp().agent(project);
  const target = 'http://shop.invalid/';
  await expect(agent.check({ target })).rejects.toThrow(/allowed_hosts/);
  project.write('.glance.json', { target });
  await expect(agent.check()).rejects.toThrow(/allowed_hosts/);
});
