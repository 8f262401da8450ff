import { hash } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { STILL_LOADING } from '../../../../src/main/capture/web/server-work.ts';
import { look, targetsForFile } from '../../../support/targets/harness.ts';
import { startSite } from '../../../support/targets/site.ts';

const targets = targetsForFile();

/** A page that prints what its socket says. The server sends each reply so long after a message. */
async function lookAtPage(body: string, replies: Record<string, number>, steps?: string[]) {
  const site = await startSite({
    '/': `${body}<script>
      const socket = new WebSocket('/live');
      socket.onopen = () => document.querySelector('button') || socket.send('start');
      socket.onmessage = ({ data }) => {
        document.body.appendChild(document.createElement('p')).textContent = data;
        if (data === 'Done') document.querySelector('main').remove();
      };
    </script>`,
  });
  site.server.on('upgrade', ({ headers }, socket) => {
    onTestFinished(() => void socket.destroy());
    const key = `${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    socket.write(
      'HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n' +
        `Sec-WebSocket-Accept: ${hash('sha1', key, 'base64')}\r\n\r\n`,
    );
    socket.on('error', () => {});
    socket.once('data', () => {
      for (const [text, ms] of Object.entries(replies)) {
        setTimeout(() => socket.write(Buffer.from([0x81, text.length, ...Buffer.from(text)])), ms);
      }
    });
  });
  return look(await targets.get(site.url, { steps }));
}

test('the reply to what a page sends over its socket is in the picture', async () => {
  expect((await lookAtPage('', { '3 orders': 700 })).words).toEqual(['3 orders']);
});

test('so is the reply to a step', async () => {
  const button = `<button onclick="socket.send('save')">Save</button>`;
  expect((await lookAtPage(button, { Saved: 700 }, ['click Save'])).words).toContain('Saved');
});

test('the clock stands still until the reply to a timer has come', async () => {
  const body = `<button></button><script>setTimeout(() => {
    const asked = Date.now();
    socket.onmessage = () => document.body.append('Took ' + (Date.now() - asked));
    socket.send('orders');
  }, 200)</script>`;
  expect((await lookAtPage(body, { '3 orders': 300 })).words).toEqual(['Took 0']);
});

test.each(['aria-busy="true"', 'data-test-script-state="running"'])(
  'a page that says %s is waited for between replies',
  async (mark) => {
    const page = await lookAtPage(`<main ${mark}>Loading</main>`, { Sales: 0, Done: 2500 });
    expect(page).toMatchObject({ words: ['Sales', 'Done'], cut: undefined });
  },
);

test('a page that never stops loading is captured, with a warning', async () => {
  const page = await lookAtPage('<main aria-busy="true">Loading</main>', {});
  expect(page).toMatchObject({ words: ['Loading'], cut: STILL_LOADING });
});

test('a page with no socket waits for nothing, whatever it says', async () => {
  const site = await startSite({ '/': '<button aria-busy="true">A busy button</button>' });
  expect((await look(await targets.get(site.url))).cut).toBeUndefined();
});
