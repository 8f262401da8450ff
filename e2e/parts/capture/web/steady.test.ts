import sharp from 'sharp';
import { expect, test } from 'vitest';
import { colourAt } from '../../../../src/testing/pixels.ts';
import { look, targetsForFile } from '../../../support/targets/harness.ts';
import { answer, startSite } from '../../../support/targets/site.ts';

const targets = targetsForFile();
const script = (code: string) => answer('text/javascript', () => code);

test('a page full of things that move gives the same bytes, however slow its server', async () => {
  const frames = Buffer.from([255, 0, 0, 0, 0, 255, 0, 255, 0]);
  const raw = { width: 1, height: 3, channels: 3, pageHeight: 1 } as const;
  const gif = await sharp(frames, { raw })
    .gif({ delay: [20, 9000, 9000], loop: 1 })
    .toBuffer();
  let delay = 0;
  const site = await startSite({
    '/': `<style>@keyframes spin { to { rotate: 1turn } } @keyframes fade { from { opacity: 0 } }</style>
      <img src="/a.gif" width="50" height="50" style="display: block">
      <div style="height: 50px; background: #2563eb; animation: fade 600s"></div>
      <div style="width: 40px; border-top: 8px solid; animation: spin 1s infinite"></div>
      <input autofocus style="font-size: 60px"><canvas id="dots"></canvas>
      <iframe srcdoc="<script>setInterval(() => (document.body.textContent = Date.now()), 70)</script>"></iframe>
      <p id="visit"></p><p id="ids"></p><p id="time"></p><p id="count"></p><script>
        visit.textContent = localStorage.seen || sessionStorage.seen || document.cookie || 'First visit';
        document.cookie = localStorage.seen = sessionStorage.seen = 'Seen';
        ids.textContent = [Math.random(), crypto.randomUUID(), crypto.getRandomValues(new Uint8Array(4))];
        setInterval(() => (time.textContent = [new Date().toISOString(), performance.now()]), 100);
        const pen = dots.getContext('2d');
        (function draw(now) { pen.fillRect(now % 300, Math.random() * 150, 4, 4); requestAnimationFrame(draw) })(0);
        setTimeout(() => fetch('/data').then(() => setInterval(() => count.textContent++, 30)), 200);
      </script>`,
    '/a.gif': (_, response) => response.end(gif),
    '/data': (_, response) => void setTimeout(() => response.end(), delay),
  });
  const clock = Date.UTC(2031, 4, 6, 12);
  const first = await look(await targets.get(site.url, { clock }));
  expect(first.words).toContain('First visit');
  expect(first.words.join()).toContain('2031-05-06T12:00:0');
  expect(await colourAt(first.bytes, 25, 25)).toBe('#ff0000');
  expect(await colourAt(first.bytes, 600, 75)).toBe('#2563eb');
  delay = 700;
  const serve = { key: 'another', attach: async () => {} };
  for (const options of [{ clock }, { clock, serve }]) {
    const again = await look(await targets.get(site.url, options));
    expect(again.words).toEqual(first.words);
    expect(again.bytes.equals(first.bytes)).toBe(true);
  }
});

test('an image has the size that it needs, though a larger one was preloaded in time', async () => {
  const square = (fill: string) =>
    answer(
      'image/svg+xml',
      () => `<svg xmlns="http://www.w3.org/2000/svg" style="background: ${fill}"/>`,
    );
  const site = await startSite({
    '/': `<link rel="preload" as="image" href="/large" onload="photo.srcset = '/small 1x, /large 2x'">
      <img id="photo" width="50" height="50">`,
    '/small': square('#ff0000'),
    '/large': square('#0000ff'),
  });
  expect(await colourAt((await look(await targets.get(site.url))).bytes, 25, 25)).toBe('#ff0000');
});

test("one more random number elsewhere does not change a function's own pick", async () => {
  const picking = (more: string) =>
    `<p id="out"></p><script>function greet() { return Math.random() } function makeId() { return Math.random() }
    ${more}; out.textContent = greet() + ' ' + greet()</script>`;
  const site = await startSite({ '/': picking(''), '/more': picking('makeId(); Math.random()') });
  const { words } = await look(await targets.get(site.url));
  expect(new Set(words[0].split(' ')).size).toBe(2);
  expect((await look(await targets.get(`${site.url}more`))).words).toEqual(words);
});

test.each([
  ['a fetch', `fetch('/data').then(show)`],
  [
    'an XHR',
    `const it = new XMLHttpRequest(); it.onload = show; it.open('GET', '/data'); it.send()`,
  ],
  ['a worker', `worker.onmessage = show; worker.postMessage('')`],
  ['a database', `indexedDB.open('notes').onsuccess = show`],
])('the clock stands still until %s has answered, fast or slow', async (_, ask) => {
  const site = await startSite({
    '/': `<p id="took"></p><p id="end"></p><script>
      const worker = new Worker('/echo.js');
      setInterval(() => (end.textContent = performance.now()), 100);
      setTimeout(() => {
        const asked = performance.now();
        const show = () => (took.textContent = 'Took ' + (performance.now() - asked));
        ${ask};
        // On a busy machine the answer is there before this timer is over. Events keep real time.
        const until = new Event('').timeStamp + Number(location.search.slice(1));
        while (new Event('').timeStamp < until);
      }, 200);
    </script>`,
    '/echo.js': script(`onmessage = () => setTimeout(() => postMessage(''), 50)`),
    '/data': (_, response) => void setTimeout(() => response.end(), 50),
  });
  const seen = [];
  for (const busyMs of [0, 300]) {
    seen.push((await look(await targets.get(`${site.url}?${busyMs}`))).words);
  }
  expect(seen).toEqual(Array(2).fill(['Took 0', '4300']));
});

test('a page that polls without a break is shown, at the same time as any other', async () => {
  let polls = 0;
  const site = await startSite({
    '/': `<p id="end"></p><script>
      setInterval(() => (end.textContent = performance.now()), 100);
      (function poll() { fetch('/data').then(() => setTimeout(poll, 4)) })();
    </script>`,
    '/data': (_, response) => response.end(String(++polls)),
  });
  expect((await look(await targets.get(site.url))).words).toEqual(['4300']);
  // A pause at every poll would make a thousand.
  expect(polls).toBeLessThan(300);
});

test('a page is seen after its short waits and before its long ones', async () => {
  const site = await startSite({
    '/': `<p id="data">Loading</p><p id="slide">Slide 1</p><p id="toast">Welcome</p><p id="calm"></p><script>
      for (const end = Date.now() + 50; Date.now() < end; );
      setTimeout(() => setTimeout(() => (data.textContent = 'Ready'), 1200), 1200);
      setInterval(() => (slide.textContent = 'Slide 2'), 2000);
      setTimeout(() => toast.remove(), 3000);
      toast.animate({ color: 'blue' }, 5000).onfinish = () => toast.remove();
      calm.textContent = matchMedia('(prefers-reduced-motion: reduce) and (hover: hover)').matches;
      (async () => { for (;;) await new Promise((go) => setTimeout(go)) })();
    </script>`,
  });
  const seen = await look(await targets.get(site.url));
  expect([seen.words, seen.exceptions]).toEqual([['Ready', 'Slide 1', 'Welcome', 'true'], []]);
});

test('what cannot be held still is named, so that it can be masked', async () => {
  const site = await startSite({
    '/': `<canvas id="game" style="display: block"></canvas><div id="feed" style="height: 50px"></div>
      <p>Steady</p><script>
        game.transferControlToOffscreen();
        // Like a socket's messages, these tasks keep the real time.
        (function push() { feed.textContent++; scheduler.postTask(push, { delay: 5 }) })();
      </script>`,
  });
  expect((await look(await targets.get(site.url))).unsteady).toEqual([
    { x: 0, y: 0, w: 300, h: 150 },
    { x: 0, y: 150, w: 1280, h: 50 },
  ]);
});

test('an app that waits for its service worker is shown, and never with old code', async () => {
  const worker = (answer: string) =>
    script(`onactivate = (event) => event.waitUntil(clients.claim());
      onfetch = (event) => event.request.url.endsWith('/mock') && event.respondWith(new Response('${answer}'));`);
  const site = await startSite({
    '/': `<script type="module">
      navigator.serviceWorker.register('/worker.js');
      await new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
      document.body.append(await (await fetch('/mock')).text());</script>`,
    '/worker.js': worker('Tea'),
  });
  const target = await targets.get(site.url);
  expect((await look(target)).words).toEqual(['Tea']);
  site.pages['/worker.js'] = worker('Coffee');
  expect((await look(target)).words).toEqual(['Coffee']);
});

test('a script that measures just after late styles sees where they lead, not their transition', async () => {
  const late = `<style>main { margin-left: 200px; transition: margin 1s }</style>`;
  const site = await startSite({
    '/': `<main>Wait</main><script type="module">
      const main = document.querySelector('main');
      main.offsetLeft;
      document.head.insertAdjacentHTML('beforeend', '${late}');
      await null;
      main.textContent = 'Left ' + main.offsetLeft;
    </script>`,
  });
  expect((await look(await targets.get(site.url))).words).toEqual(['Left 200']);
});
