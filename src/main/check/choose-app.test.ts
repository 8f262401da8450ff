import { expect, onTestFinished, test } from 'vitest';
import { startSimulator } from '../../../e2e/support/targets/simulator.ts';
import { startSite } from '../../../e2e/support/targets/site.ts';
import { makeFolder, packageUsing } from '../../../e2e/support/folder.ts';
import { startApp, startPhone } from '../../../e2e/support/workbench.ts';

const page = (text) => `<h1>${text}</h1><p>Welcome to the shop</p>`;
const announce = (agent, url, args = {}) =>
  agent.after('process', args, { output: `  VITE ready\n  ➜  Local:   ${url}\n`, ...args });

async function startWeb(files = {}) {
  const phone = await startSimulator();
  onTestFinished(phone.close);
  const site = await startSite({ '/': page('Home'), '/a': page('A'), '/b': page('B') });
  const project = makeFolder({ 'package.json': packageUsing('vite'), ...files });
  const app = startApp(phone.env);
  return { phone, site, project, app, agent: app.agent(project) };
}

test('ranks the argument, .glance.json, the device setting, the pin and discovery', async () => {
  const { app, site, project } = await startWeb();
  const at = (name) => `${site.url}?${name}`;
  let sessions = 0;
  const chosen = async (caller = {}, options = {}) => {
    const agent = app.agent(project, { session: `s${sessions++}`, ...caller });
    await announce(agent, site.url);
    return (await agent.check(options)).target.device_id;
  };
  expect(await chosen()).toBe(site.url);
  await app.call('settings.set', { target: at('pin') });
  expect(await chosen()).toBe(at('pin'));
  const device = { device: at('device') };
  expect(await chosen(device)).toBe(at('device'));
  project.write('.glance.json', { target: at('file') });
  expect(await chosen(device)).toBe(at('file'));
  expect(await chosen(device, { target: at('argument') })).toBe(at('argument'));
});

test('a web project never falls through to a phone, and hears once how to set a target', async () => {
  const { agent, phone } = await startWeb();
  await agent.turn();
  expect(await agent.edit('App.tsx')).toMatch(/Start the dev server.*\.glance\.json/);
  expect(await agent.edit('Other.tsx')).toBeUndefined();
  expect(await agent.check()).toMatchObject({ verdict: 'NO_TARGET', failing: false });
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toBeUndefined();
  await agent.turn();
  expect(await agent.edit('App.tsx')).toBeUndefined();
  expect(phone.calls()).toEqual([]);
});

test('a server started after the edit still has to be looked at', async () => {
  const { agent, site } = await startWeb();
  await agent.edit('App.tsx');
  await announce(agent, site.url);
  expect(await agent.verify()).toMatch(/not looked/);
  expect((await agent.check()).verdict).toBe('NO_BASELINE');
});

test('an edit to a config file before the server starts costs no baseline', async () => {
  const { agent, site } = await startWeb();
  await agent.edit('vite.config.ts');
  await announce(agent, site.url);
  await agent.edit('App.tsx');
  expect(await agent.check()).toMatchObject({ verdict: 'NO_CHANGE', failing: true });
});

test("neither a test run's server nor an API displaces the app's", async () => {
  const { agent, site } = await startWeb();
  const ephemeral = await startSite({});
  await announce(agent, site.url);
  await announce(agent, ephemeral.url);
  await ephemeral.stop();
  const api = await startSite({});
  await agent.after('process', {}, { output: `Server running at ${api.url}` });
  expect((await agent.check()).target.device_id).toBe(site.url);
});

test('a server that is restarted on another port is followed there', async () => {
  const { agent, site } = await startWeb();
  await agent.check({ target: site.url });
  await site.stop();
  const restarted = await startSite({ '/': page('Home') });
  await announce(agent, restarted.url);
  expect((await agent.ask('baseline')).target.device_id).toBe(restarted.url);
});

test('a target argument is remembered for its own project only', async () => {
  const { app, agent, phone, site } = await startWeb();
  await agent.check({ target: site.url });
  await agent.edit('App.tsx', 'x', () => (site.pages['/'] = page('Hello')));
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', target: { device_id: site.url } });
  const elsewhere = app.agent(makeFolder({ 'package.json': packageUsing('expo') }));
  await elsewhere.turn();
  expect((await elsewhere.ask('baseline')).target.device_id).toBe(phone.udid);
});

test('a server that died is an error screen, and one that never ran is no target', async () => {
  const { app, agent, project, site } = await startWeb();
  await announce(agent, site.url);
  await agent.edit('App.tsx');
  await site.stop();
  expect((await agent.check()).verdict).toBe('ERROR_SCREEN');
  const other = app.agent(project, { session: 'two' });
  expect((await other.check({ target: site.url })).verdict).toBe('NO_TARGET');
});

test("a check uses its baseline's target, whatever has been pinned since", async () => {
  const { app, agent, phone, show } = await startPhone();
  await show('green');
  await app.call('settings.set', { target: 'http://127.0.0.1:1/' });
  expect((await agent.check()).target.device_id).toBe(phone.udid);
});

test('each listed route, and each checked before, has a baseline of its own', async () => {
  const { app, agent, project, site } = await startWeb();
  project.write('.glance.json', { target: site.url, routes: ['/a'], viewport: '400x300' });
  await agent.edit('A.tsx', 'x', () => (site.pages['/a'] = page('Apples')));
  expect((await agent.check()).reason).toMatch(/^On \/a: .*Apples/);
  expect((await agent.check({ route: '/a' })).reason).toContain('Apples');
  expect((await agent.check({ route: 'b' })).target.device_id).toBe(`${site.url}b`);

  await agent.edit('B.tsx', 'x', () => (site.pages['/b'] = page('Beans')));
  expect((await agent.check({ route: '/b' })).reason).toContain('Beans');
  await expect(agent.check({ route: '//127.0.0.1:1/' })).rejects.toThrow(/not a page of/);
});

test('a viewport set since the baseline makes no change of its own', async () => {
  const { app, agent, project, site } = await startWeb();
  project.write('.glance.json', { target: site.url, viewport: '400x300' });
  await agent.ask('baseline');
  await agent.edit('App.tsx');
  project.write('.glance.json', { target: site.url, viewport: '400x900' });
  // The answer worked out ahead would hide the mistake.
  await app.restart();
  expect((await agent.check({ target: site.url })).verdict).toBe('NO_CHANGE');
});

test('at the finish Glance looks at every route, until the broken one is mended', async () => {
  const { app, agent, project, site } = await startWeb();
  project.write('.glance.json', { target: site.url, routes: ['/a', '/b'], viewport: '400x300' });
  const broken = `${page('A')}<script>throw new Error('No price')</script>`;
  await agent.edit('price.ts', 'x', () => (site.pages['/a'] = broken));
  expect(await agent.verify()).toMatch(/ERROR_SCREEN.*No price.*with the route \/a/);
  expect((await app.entries())[0].files).toEqual([project.at('price.ts')]);
  await agent.edit('other.ts');
  expect(await agent.verify()).toContain('No price');
  await agent.edit('price.ts', 'y', () => (site.pages['/a'] = page('A')));
  expect(await agent.reply()).toBeUndefined();
});

test('in a monorepo, the site is looked at even after an edit to its API', async () => {
  const { agent, site } = await startWeb({
    '.git/HEAD': '',
    'package.json': {},
    'api/package.json': packageUsing('express'),
    'web/package.json': packageUsing('vite'),
  });
  const api = await startSite({ '/': page('API') });
  await announce(agent, site.url, { command: 'cd web && npm run dev' });
  await announce(agent, api.url, { command: 'cd api && npm start' });
  await agent.edit('api/routes.ts');
  await agent.edit('web/App.tsx', 'x', () => (site.pages['/'] = page('Hello')));
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', target: { device_id: site.url } });
});

test("with a remote terminal, only a named target is this machine's", async () => {
  const { app, phone, project, site } = await startWeb();
  project.write('.glance.json', { target: site.url });
  const agent = app.agent(project, { remote: true });
  await announce(agent, site.url);
  expect((await agent.check()).reason).toMatch(/terminal is remote/);
  expect(phone.calls()).toEqual([]);
  const named = app.agent(project, { remote: true, device: phone.udid });
  expect((await named.check()).target.device_id).toBe(phone.udid);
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
  const { agent, project } = await startWeb();
  const target = 'http://shop.invalid/';
  await expect(agent.check({ target })).rejects.toThrow(/allowed_hosts/);
  project.write('.glance.json', { target });
  await expect(agent.check()).rejects.toThrow(/allowed_hosts/);
});
