// A whole turn on a site that is full of secrets, after which none is on disk or was told.
import { readFileSync, statSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { makeFolder, packageUsing } from '../src/testing/folder.ts';
import { filesUnder } from '../src/testing/store.ts';
import { startSite } from './support/targets/site.ts';
import { startApp } from './support/workbench.ts';

const SECRETS = {
  token: 'tok4route9',
  typed: 'pw4field9x',
  hidden: 'csrf4hidden9',
  scripted: 'csrf4script9one0and1two',
  escaped: 'csrf4attribute9one0and1two',
  field: 'key4field9x',
  account: 'old4account9',
  database: 'db4pass9first0and1second2half',
};

const FORM = `<h1>Account</h1><input type="password" value="${SECRETS.typed}">
  <input type="hidden" name="csrf" value="${SECRETS.hidden}">
  <script>const headers = { 'X-CSRFToken': '${SECRETS.scripted}' };</script>
  <div data-page="{&quot;csrf_token&quot;:&quot;${SECRETS.escaped}&quot;}"></div>
  <label>API key <input value="${SECRETS.field}"></label>`;

/** So narrow that the password is wrapped. */
const errorPage = (password: string) => `<h1>Internal Server Error</h1>
  <p style="font: 16px monospace; width: 30ch; word-break: break-all">Error: no route to
  postgres://shop:${password}@db/shop</p>`;

const reversed = (text: string) => [...text].reverse().join('');
const pixels = (file: string) => sharp(file).raw().toBuffer();

test('a check opens the real address, and no secret is stored, told or exported', async () => {
  let password: string | undefined;
  const site = await startSite({
    '/': '<h1>Home</h1>',
    '/account': ({ url }, response) => {
      const status = !url!.endsWith(SECRETS.token) ? 401 : password ? 500 : 200;
      response.writeHead(status, { 'content-type': 'text/html' });
      response.end({ 200: FORM, 401: 'Who are you?', 500: errorPage(password!) }[status]);
    },
  });
  const project = makeFolder({
    'package.json': packageUsing('vite'),
    '.glance.json': { target: site.url, views: [{ route: `/account?token=${SECRETS.token}` }] },
    'service-account.json': { id: SECRETS.account },
  });
  const app = startApp();
  const agent = app.agent(project);
  await agent.turn();
  await agent.edit('service-account.json', '{}');
  await agent.edit('account.html', 'edited', () => (password = SECRETS.database));
  const check = await agent.check();
  expect(check.verdict).toBe('ERROR_SCREEN');
  const sendBack = await agent.verify();
  const route = /the route (\/account\?token=\[secret-\w+\])/.exec(sendBack)![1];

  // With its letters in another order the picture is the same, so it shows neither.
  password = reversed(SECRETS.database);
  await app.restart();
  await agent.edit('account.html', 'edited again');
  const again = await agent.check({ route, viewport: check.views[0].viewport });
  expect(again.verdict).toBe('ERROR_SCREEN');
  expect((await pixels(again.after_png)).equals(await pixels(check.after_png))).toBe(true);

  const told = [check, sendBack, again, await agent.reply()];
  const reports = [app.home.at('session.html'), app.home.at('turn.html')];
  await app.call('history.report', { out: reports[0] });
  await app.call('history.report', { out: reports[1], turn: true });
  expect(statSync(reports[0]).mode & 0o077).toBe(0);

  const files = filesUnder(app.home.root);
  const texts = files.map((file) => [file, readFileSync(file, 'latin1')]);
  const parts = [...Object.values(SECRETS), 'db4pass9', 'second2half'];
  const leaks = [...texts, ['told', JSON.stringify(told)]].flatMap(([name, text]) =>
    parts.filter((part) => text.toLowerCase().includes(part)).map((part) => `${part} in ${name}`),
  );
  expect(leaks).toEqual([]);
});

test("a sound page's picture shows no secret, and edits to one are still judged", async () => {
  const KEY = 'a1b2c3d4e5f6g7h8i9j0k1l2m3n4';
  const page = (key: string, style = '') => `<meta name="viewport" content="width=device-width">
    <h1>Keys</h1><style>body, input { font: 16px monospace }</style>
    <p style="color: #a00; white-space: nowrap; ${style}">ghp_<b>${key.slice(0, 9)}</b>${key.slice(9)}</p>
    <p style="-webkit-text-fill-color: teal">ghp_${key}</p><select><option>ghp_${key}</select>
    <label>API key <input value="${key}" style="color: teal !important"></label>
    <input name="password" value="${key.startsWith('a') ? 'horse' : 'shore'}">
    <iframe srcdoc="<pre>ghp_${key}</pre>"></iframe>`;
  const project = makeFolder({ 'index.html': page(KEY) });
  const agent = startApp().agent(project);
  await agent.turn();
  const check = async (html: string) => (await agent.edit('index.html', html), agent.check());

  expect((await check(page(reversed(KEY)))).verdict).toBe('NO_CHANGE');
  const other = await check(page(KEY.replace('a', 'z')));
  expect(other).toMatchObject({ verdict: 'PASS', defects: [] });
  const faint = await check(page(KEY, 'color: #fff'));
  expect(faint.defects[0].kind).toBe('invisible');
  expect(JSON.stringify(faint)).not.toMatch(new RegExp(`${KEY.slice(0, 9)}|${KEY.slice(9)}`));
  const cut = await check(page(KEY, 'width: 12.5ch; overflow: hidden'));
  expect(cut.defects[0].kind).toBe('clipped');
});
