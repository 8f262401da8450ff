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
  field: 'key4field9x',
  account: 'old4account9',
  database: 'db4pass9first0and1second2half',
};

const FORM = `<h1>Account</h1><input type="password" value="${SECRETS.typed}">
  <input type="hidden" name="csrf" value="${SECRETS.hidden}">
  <label>API key <input value="${SECRETS.field}"></label>`;

/** So narrow that the password is wrapped. */
const errorPage = (password: string) => `<h1>Internal Server Error</h1>
  <p style="font: 16px monospace; width: 30ch; word-break: break-all">Error: no route to
  postgres://shop:${password}@db/shop</p>`;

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

  // With another password the picture is the same, so it shows neither.
  password = SECRETS.database.toUpperCase();
  await app.restart();
  await agent.edit('account.html', 'edited again');
  const again = await agent.check({ route, viewport: check.views[0].viewport });
  const pixels = (file: string) => sharp(file).raw().toBuffer();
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
