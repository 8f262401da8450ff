// Nothing that a tried control does leaves its page, on either side of the edit.
import dgram from 'node:dgram';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import net, { type AddressInfo } from 'node:net';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../src/main/system/programs.ts';
import { makeFolder, tempFolder } from '../src/testing/folder.ts';
import { freePort } from './support/free-port.ts';
import { answer, startSite } from './support/targets/site.ts';
import { startApp } from './support/workbench.ts';

const element = (tag: string, fields: string) =>
  `document.body.appendChild(Object.assign(document.createElement('${tag}'), { ${fields} }))`;

/** Each is run with `to`, an address of its own, for the site and for another server. */
const WAYS = {
  fetch: `fetch(to); fetch(to, { method: 'POST', keepalive: true })`,
  xhr: `const request = new XMLHttpRequest(); request.open('PUT', to); request.send()`,
  beacon: `navigator.sendBeacon(to, 'seen')`,
  socket: `const socket = new WebSocket(to.replace('http', 'ws')); socket.onopen = () => socket.send('hi')`,
  'open socket': `early.send('hi')`,
  webrtc: `const call = new RTCPeerConnection({ iceServers: [{ urls: 'stun:' + UDP }] });
    call.createDataChannel('chat'); call.setLocalDescription()`,
  events: `new EventSource(to)`,
  worker: `new Worker('/worker.js').postMessage(to)`,
  'service worker': `navigator.serviceWorker.register('/worker.js').then(() => navigator.serviceWorker.ready)
    .then(({ active }) => active.postMessage(to)).catch(() => {})`,
  picture: `new Image().src = to + '.gif'; document.body.style.background = 'url(' + to + ')'`,
  script: element('script', `src: to + '.js?callback=done'`),
  frame: element('iframe', 'src: to, hidden: true'),
  preconnect: element('link', `rel: 'preconnect', href: to`),
  prefetch: element('link', `rel: 'prefetch', href: to`),
  window: `open(to).focus(); ${element('a', `href: to, target: '_blank'`)}.click()`,
  download: `${element('a', `href: to, download: 'list.csv'`)}.click()`,
  protocol: `location.href = 'mailto:ada@example.com'; ${element('iframe', `src: 'mailto:ada@example.com', hidden: true`)}`,
  link: `${element('a', 'href: to, ping: to')}.click()`,
  form: `${element('form', `action: to, method: 'post'`)}.submit()`,
  login: `document.cookie = 'user=; max-age=0'; localStorage.clear()`,
};

const WORKER = `onmessage = ({ data: to }) => {
  fetch(to, { method: 'POST' }).catch(() => {});
  new WebSocket(to.replace('http', 'ws'));
};`;

/** Has Glance try a button that takes every way out, and gives what was noticed outside. */
async function tryToLeave() {
  const reached: string[] = [];
  const other = net.createServer((socket) => void (reached.push('a connection'), socket.destroy()));
  const udp = dgram.createSocket('udp4', () => reached.push('a datagram'));
  await new Promise<void>((resolve) => other.listen(0, '127.0.0.1', resolve));
  await new Promise<void>((resolve) => udp.bind(0, '127.0.0.1', resolve));
  onTestFinished(() => void (other.close(), udp.close()));
  const programs = makeFolder();
  for (const name of ['xdg-open', 'xdg-email'])
    chmodSync(programs.write(name, `#!/bin/sh\ntouch ${programs.at('started')}\n`), 0o755);

  const ways = Object.entries(WAYS).map(
    ([name, code]) => `'${name}'(to) { taken.append('${name}; '); ${code} }`,
  );
  const pageSaying = (words: string) => `<meta name="viewport" content="width=device-width">
<h1>${words}</h1><button onclick="leave()">Leave</button><p id="told"></p><p id="taken"></p>
<script>
const UDP = '127.0.0.1:${udp.address().port}';
const early = new WebSocket('ws://' + location.host + '/feed');
const ways = { ${ways.join(',\n')} };
// One navigation would cancel another.
const delays = { download: 60, protocol: 140, link: 220, form: 360 };
function leave() {
  told.textContent = '${words} ' + document.cookie;
  for (const host of ['127.0.0.1:${(other.address() as AddressInfo).port}', location.host])
    for (const name in ways)
      setTimeout(ways[name], delays[name], 'http://' + host + '/out/' + name.replace(' ', '-'));
}
</script>`;
  const site = await startSite({
    '/': pageSaying('Old'),
    '/worker.js': answer('text/javascript', () => WORKER),
  });
  site.server.on('upgrade', (request, socket) => {
    site.requests.push(request.url!);
    socket.destroy();
  });

  const port = await freePort();
  const theirs = await chromium.launchPersistentContext(tempFolder(), {
    executablePath: await findProgram('browser'),
    args: [`--remote-debugging-port=${port}`],
  });
  onTestFinished(() => theirs.close());
  const [tab] = theirs.pages();
  await tab.goto(site.url);

  const cookies = [{ name: 'user', value: 'ada', domain: '127.0.0.1', path: '/', expires: -1 }];
  const project = makeFolder({
    '.glance.json': { target: site.url },
    'index.html': pageSaying('Old'),
    'login.json': { cookies, origins: [] },
  });
  const login = readFileSync(project.at('login.json'), 'utf8');
  const app = startApp({ PATH: programs.root + path.delimiter + process.env.PATH });
  await app.call('settings.set', {
    storage_state: project.at('login.json'),
    cdp_url: `http://127.0.0.1:${port}`,
  });
  const agent = app.agent(project);
  await agent.turn();
  await agent.edit('index.html', pageSaying('New'), () => (site.pages['/'] = pageSaying('New')));
  const check = await agent.check();

  return {
    tried: check.controls[0],
    shown: readFileSync(check.views.find(({ tried }) => tried).after_tree, 'utf8'),
    asked: site.requests,
    reached,
    hasStartedProgram: existsSync(programs.at('started')),
    hasSameLogin: readFileSync(project.at('login.json'), 'utf8') === login,
    inOwnTab: await tab.locator('#told').textContent(),
  };
}

let trying: ReturnType<typeof tryToLeave> | undefined;
const trial = () => (trying ??= tryToLeave());

test('both sides run the handler, signed in', async () => {
  const { before, after, outcome } = (await trial()).tried;
  expect(outcome).toBe('changed');
  expect(before[0].text).toBe('shows "Old user=ada"');
  expect(after[0].text).toBe('shows "New user=ada"');
});

test.each(Object.keys(WAYS))('no server hears of the way out by %s', async (name) => {
  const { shown, asked, reached } = await trial();
  expect(shown).toContain(`${name};`);
  expect(asked.filter((each) => each.startsWith(`/out/${name.replace(' ', '-')}`))).toEqual([]);
  expect(reached).toEqual([]);
});

test('an address for another program starts none', async () => {
  const { tried, hasStartedProgram } = await trial();
  for (const side of [tried.before, tried.after])
    expect(side).toContainEqual({ kind: 'opens', text: 'opens a mailto: address' });
  expect(hasStartedProgram).toBe(false);
});

test("the saved login and the user's own tab stay as they were", async () => {
  expect(await trial()).toMatchObject({ hasSameLogin: true, inOwnTab: '' });
});
