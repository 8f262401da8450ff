// Trees, steps, links and schemes, on stand-ins that speak the real formats.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { startAndroidShop, startIosShop } from './support/phone-bench.ts';
import { startFlutterApp } from './support/targets/flutter-app.ts';

const PHONES = {
  Android: () => startAndroidShop(),
  AXe: () => startIosShop('GLANCE_AXE'),
  idb: () => startIosShop('GLANCE_IDB'),
};
const TYPED = `it's $(echo 50%s) & "more"; -x`;

test.each(Object.keys(PHONES))(
  '%s: exact words, and steps that type text as text',
  async (name) => {
    const { agent, shop } = await PHONES[name]();
    await agent.edit('App.tsx', 'title', () => (shop.screens.home[0] = 'Кошик'));
    expect(await agent.check()).toMatchObject({
      verdict: 'PASS',
      reason: '"Корзина" became "Кошик".',
    });

    const steps = ['click account', `fill Nickname=${TYPED}`, 'fill Key=hunter2'];
    const filled = await agent.check({ steps });
    expect(shop.screens.account.slice(2, 4)).toMatchObject([{ text: TYPED }, { text: 'hunter2' }]);
    expect(filled.verdict).toBe('NO_BASELINE');
    const tree = readFileSync(filled.views[0].after_tree, 'utf8');
    expect(tree).toContain('Your profile');
    expect(tree + JSON.stringify(filled)).not.toContain('hunter2');

    await expect(agent.check({ steps: ['click Save'] })).rejects.toThrow('"Save" is disabled.');
    await expect(agent.check({ steps: ['back', 'click Nothing'] })).rejects.toThrow(
      'The step "click Nothing" matches nothing on the screen. These can be clicked: "Pay now", "Account".',
    );
  },
);

test('junk on a second screen sends the agent back, and the same steps then find it mended', async () => {
  const { agent, shop } = await startAndroidShop();
  const greet = (name: string) =>
    agent.edit('Account.tsx', `<Text>{\`Hello, \${${name}}\`}</Text>`, () => {
      shop.screens.account[1] = `Hello, ${name === 'user.name' ? 'Grace' : 'undefined'}`;
    });
  await greet('user.nmae');
  expect((await agent.check()).verdict).toBe('NO_CHANGE');
  const steps = ['click Account'];
  const broken = await agent.check({ steps });
  expect(broken).toMatchObject({ verdict: 'BROKEN', defects: [{ kind: 'junk_text' }] });
  expect(await agent.verify()).toContain('the steps ["click Account"]');

  await greet('user.name');
  expect((await agent.check({ steps })).verdict).toBe('PASS');
  expect(await agent.verify()).toBeUndefined();
  expect(shop.stack).toEqual(['home', 'account']);
});

test('where steps have left the phone does not pass for an edit', async () => {
  const { agent } = await startAndroidShop();
  await agent.edit('App.tsx', 'no effect');
  expect((await agent.check()).verdict).toBe('NO_CHANGE');
  await agent.check({ steps: ['click Account'] });
  expect(await agent.check()).toMatchObject({ verdict: 'NO_CHANGE', failing: true });
});

test('a defect is not taken for mended on another screen, or with no tree', async () => {
  const { agent, shop, device } = await startAndroidShop();
  await agent.edit('App.tsx', 'x', () => (shop.screens.home[2] = 'Total NaN'));
  expect((await agent.check()).verdict).toBe('BROKEN');
  await agent.check({ steps: ['click Account'] });
  await expect(agent.check()).rejects.toThrow('left the screen that had the defect');
  await agent.check({ steps: ['back'] });
  device.isHeld = true;
  await agent.edit('App.tsx', 'y', () => (shop.screens.home[2] = 'Sum NaN'));
  await expect(agent.check()).rejects.toThrow('gave no tree');
});

test('a link and dark mode get their befores at the next baseline, and the mode is put back', async () => {
  const { agent, shop, device, baseline } = await startAndroidShop();
  device.night = 'auto';
  const [about, dark] = [{ route: '/about' }, { route: 'shop://account', scheme: 'dark' }];
  for (const view of [about, dark]) expect((await agent.check(view)).verdict).toBe('NO_BASELINE');
  await baseline();
  expect([device.night, shop.stack.at(-1)]).toEqual(['auto', 'account']);

  await agent.edit('App.tsx', 'x', () => {
    shop.screens.about[1] = 'Since 2001';
    shop.screens.account[1] = { text: 'Hello, Ada', ink: '#111111' };
  });
  expect((await agent.check(about)).reason).toBe('At /about: "Since 1999" became "Since 2001".');
  expect((await agent.check(dark)).reason).toMatch(
    /^At shop:\/\/account in dark mode: "Hello, Ada" .* can no longer be seen/,
  );
  expect(device.night).toBe('auto');

  // Someone has moved on, so no link is opened unasked.
  shop.stack = ['home'];
  await baseline();
  expect(shop.stack).toEqual(['home']);
  expect(device.commands.filter((command) => command.startsWith('input'))).toEqual([]);
});

test('what no phone can do is refused before anything is touched', async () => {
  const { agent, state, shop } = await startIosShop();
  for (const [named, error] of [
    [{ viewport: '390x844' }, /need a web target/],
    [{ route: 'tel:123' }, /a deep link in the app's own scheme/],
    [{ route: 'other://x' }, /"other:\/\/x" could not be opened/],
    [{ steps: ['click Account', 'hover Pay'] }, /it has no pointer/],
    [{ steps: ['click css=a'] }, /name the words/],
    [{ steps: ['fill Name=Zoë'] }, /"fill Name=•••" .* only printable ASCII/],
    [{ steps: ['press F13'] }, /its keys are enter/],
    [{ steps: ['click Account'] }, /needs AXe or idb; run: brew install/],
  ] as const)
    await expect(agent.check(named)).rejects.toThrow(error);
  expect(shop.stack).toEqual(['home']);

  // A scheme needs neither tool.
  await agent.check({ scheme: 'dark' });
  expect(state.calls.filter((call) => call[1] === 'ui').flatMap((call) => call[4] ?? [])).toEqual([
    'dark',
    'light',
  ]);
});

test('dark mode is put back when Glance is killed, or else at its next start', async () => {
  const { app, device } = await startAndroidShop();
  const schemes = new URL('../src/main/capture/phone/schemes.ts', import.meta.url);
  const script = `const { Schemes } = await import(${JSON.stringify(schemes)});
    const info = { platform: 'android', device_id: process.argv[2] };
    await new Schemes(process.argv[1], () => {}).during(info, 'dark', new AbortController().signal,
      () => process.kill(process.pid, 'SIGKILL'));`;
  const args = ['--input-type=module', '-e', script, app.home.at('data'), device.serial];
  expect((await execa(process.execPath, args, { reject: false })).signal).toBe('SIGKILL');
  await expect.poll(() => readdirSync(app.home.at('data/devices'))).toEqual([]);
  expect(device.commands).toContain('cmd uimode night yes');
  expect(device.night).toBe('no');

  device.night = 'yes';
  const loan = { isIos: false, id: device.serial, was: 'auto', set: 'yes' };
  const note = app.home.write('data/devices/left.json', loan);
  await app.restart();
  await expect.poll(() => existsSync(note)).toBe(false);
  expect(device.night).toBe('auto');
});

test('a tree that another tool holds is left alone, and one that is slow delays no edit', async () => {
  const { agent, shop, device, app, project } = await startAndroidShop();
  const dumps = () => device.commands.filter((command) => command.startsWith('uiautomator')).length;
  const [views, dump] = [shop.views.bind(shop), Promise.withResolvers<void>()];
  shop.views = () => dump.promise.then(views);
  shop.screens.home[1] = 'Black tea';
  const other = app.agent(project, { session: 'two' });
  await other.turn();
  await expect.poll(dumps).toBe(2);
  await other.edit('App.tsx', 'x');
  dump.resolve();
  await other.check();

  device.isHeld = true;
  const before = dumps();
  await agent.edit('App.tsx', 'y', () => (shop.screens.home[2] = 'Total 47.00'));
  const check = await agent.check();
  expect(check).toMatchObject({ verdict: 'PASS', reason: expect.stringContaining('47.00') });
  expect([check.views[0].after_tree, dumps()]).toEqual([undefined, before]);
});

test('NO_CHANGE after a native edit says whether the app was reinstalled', async () => {
  const [android, ios] = [startAndroidShop, startIosShop];
  for (const start of [android, ios]) {
    const { agent, ...phone } = await start();
    await agent.edit('Cart.kt');
    expect((await agent.check()).reason).toContain('com.example.shop has not been reinstalled');
    if ('device' in phone) phone.device.installedAt = '2026-01-02 03:09:00';
    else phone.simulator.reinstallApp();
    expect((await agent.check()).reason).toContain('com.example.shop has been reinstalled');
  }
});

test("a crash handler's page is an error by the crash log, until the next edit", async () => {
  const { agent, shop, device } = await startAndroidShop();
  await agent.edit('Cart.kt', 'bad');
  shop.screens.home = ['Вибачте', 'Ми вже працюємо над цим', { kind: 'button', text: 'Далі' }];
  device.crashApp(undefined, 'ErrorActivity');
  await agent.terminal('true');
  expect((await agent.check()).reason).toMatch(/com.example.shop crashed: .*cart is empty/);

  // The device's clock is read to the second.
  await new Promise((resolve) => setTimeout(resolve, 1100));
  await agent.edit('Cart.kt', 'good', () => (device.activity = 'OtherActivity'));
  expect((await agent.check()).verdict).toBe('PASS');
});

test('Flutter is asked to hot-reload, and its errors are told with their lines', async () => {
  const { project, env } = await startFlutterApp();
  const { agent, shop } = await startAndroidShop(project, env);
  const edit = async (source: string, name = 'cart', show?: () => void) => {
    await agent.edit(`lib/${name}.dart`, source, show);
    return agent.check();
  };

  const unbuilt = 'Flutter failed to build lib/cart.dart:3: "Expected to find |.".';
  project.write('lib/cart.dart', ')(');
  expect((await edit('// It is not the file with the error.', 'item')).reason).toBe(unbuilt);
  expect((await edit('enum Cart {}')).reason).toMatch(/^Flutter could not .* for a restart\.$/);
  expect(await edit(')(')).toMatchObject({ verdict: 'ERROR_SCREEN', reason: unbuilt });
  expect((await edit('throw')).reason).toBe(
    'The app threw an exception at lib/cart.dart:12: "Bad state: No element".',
  );
  expect(await edit('Row(', 'cart', () => (shop.screens.home[1] = 'Jasmine tea'))).toMatchObject({
    verdict: 'PASS',
    warnings: [expect.stringMatching(/overflowed by 23 pixels.* at lib\/cart.dart:12/)],
  });
});

test('doctor reads the tree, or offers AXe', async () => {
  const findingOf = async ({ app, project }) =>
    (await app.call('doctor', { cwd: project.root })).findings.find(({ id }) => id === 'phone');
  expect(await findingOf(await startIosShop())).toMatchObject({
    status: 'note',
    fix: expect.stringContaining('brew install'),
  });
  expect((await findingOf(await startIosShop('GLANCE_AXE'))).detail).toMatch(/^6 elements in/);
});

test('the user is told of an edited screen that was not the one on show', async () => {
  const { agent, shop } = await startAndroidShop();
  await agent.edit('About.tsx', '<Text>Since 1998</Text>');
  await agent.edit('Card.tsx', '<View style={{ padding: 8 }}>{children}</View>');
  await agent.edit(
    'Home.tsx',
    '<Text>Black tea</Text>',
    () => (shop.screens.home[1] = 'Black tea'),
  );
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', unseen: [{ file: 'About.tsx' }] });
  await agent.edit(
    'Home.tsx',
    '<Text>White tea</Text>',
    () => (shop.screens.home[1] = 'White tea'),
  );
  await agent.check();
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toContain('About.tsx');
});
