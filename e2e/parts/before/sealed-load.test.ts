// What a replayed page may ask of the live server, and what it must never send or hear.
import { describe, expect, test } from 'vitest';
import { LiveLoad } from '../../../src/main/capture/web/traffic/live-load.ts';
import { makeFolder } from '../../../src/testing/folder.ts';
import { expectSame, record, recorderForFile } from '../../support/targets/recorder.ts';
import { answer, startSite } from '../../support/targets/site.ts';

const { start, show, replay } = recorderForFile();

describe('a replayed page', () => {
  const PAGE = `<button onclick="post('/save', 'x'); navigator.sendBeacon('/save')">Save</button>
    <form method="post" action="/save"><button>Send</button></form>
    <script>
      const post = (url, body) => fetch(url, { method: 'POST', body }).then((r) => r.text());
      post('/graphql', '{"query":"{ total }"}').then((total) => document.body.append(total));
    </script>`;
  async function startShop() {
    const posts: string[] = [];
    const count = answer('application/json', ({ url }) => `Total ${posts.push(url!)}`);
    return { ...(await startSite({ '/': PAGE, '/graphql': count, '/save': count })), posts };
  }

  test('has its writes answered as the live page had them, and sends none', async () => {
    const { url, posts } = await startShop();
    const recording = start(url, makeFolder().root);
    await record(recording);
    const traffic = new LiveLoad(url);
    const live = await show(url, { traffic });
    expect(live.words).toEqual(['Save', 'Send', 'Total 1']);
    expectSame(await replay(recording, url, {}, traffic), live);
    for (const step of ['click Save', 'click Send']) {
      const shown = await replay(recording, url, { steps: [step] }, traffic);
      expect(shown.untrustedReason).toContain('POST /save');
    }
    expect(posts).toEqual(['/graphql']);
  });

  test("opens the app's own socket, but none that brings new code", async () => {
    const site = await startSite({
      '/': `<script>new WebSocket('/', 'vite-hmr').onopen = () => {
        new WebSocket('/chat').onerror = () => document.body.append('Tried');
      };</script>`,
    });
    const { root, write } = makeFolder();
    const recording = start(site.url, root);
    recording.edited([write('site.css', '')], Date.now());
    const shown = await replay(recording, site.url, { steps: ['wait Tried'] });
    expect(shown.untrustedReason).toBeUndefined();
    expect(site.requests).toEqual(['/', '/chat']);
  });

  test("is trusted despite a dev tool's stream after an edit of the server", async () => {
    const site = await startSite({
      '/': `<h1>Orders</h1><script>new EventSource('/__nuxt_dev__/error/events')</script>`,
    });
    const { root, write } = makeFolder();
    const recording = start(site.url, root);
    await record(recording);
    recording.edited([write('server/api/orders.ts', '')], Date.now());
    expect(await replay(recording, site.url)).toMatchObject({
      words: ['Orders'],
      untrustedReason: undefined,
    });
  });

  test('is not told of the edit by a server that it polls for new builds', async () => {
    const site = await startSite({
      '/': `<h1>Old</h1><script>fetch('/livereload/1').then(() => location.reload())</script>`,
      '/livereload/1': () => {},
    });
    const { root, write } = makeFolder();
    const recording = start(site.url, root);
    await record(recording);
    const real = await show(site.url);

    site.pages['/'] = '<h1>New</h1>';
    site.pages['/livereload/1'] = '2';
    recording.edited([write('docs/index.md', '')], Date.now());
    expectSame(await replay(recording, site.url), real);
  });
});
