// What a page shows only after a while, or only when it is scrolled to.
import { expect, test } from 'vitest';
import { page, startWebProject } from './support/web-project.ts';

const NAV = '<a href="/">Home</a>';
const after = (ms: number, code: string) => `<script>setTimeout(() => { ${code} }, ${ms})</script>`;
const SPLASHES = {
  'in place of the app': (title: string, word = 'Loading') =>
    `<main id="app">${word}</main>${after(3000, `app.innerHTML = '${page(title, NAV)}'`)}`,
  'over the app': (title: string, word = 'Loading') =>
    `${page(title, NAV)}<div id="wait" style="position: fixed; inset: 0; background: #eee">${word}</div>${after(5000, 'wait.remove()')}`,
  'that is blank': (title: string) =>
    `<main id="app"></main>${after(2500, `app.innerHTML = '${page(title, NAV)}'`)}`,
};

test.each(Object.keys(SPLASHES))('an edit is seen behind a splash screen %s', async (kind) => {
  const { agent, serve } = await startWebProject({ '/': SPLASHES[kind]('Hats') });
  await serve('/', SPLASHES[kind]('Caps'));
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', reason: '"Hats" became "Caps".' });
});

test('an edit to the splash screen itself is seen with the step that the advice names', async () => {
  const splash = SPLASHES['over the app'];
  const { agent, serve } = await startWebProject({ '/': splash('Hats') });
  await serve('/', splash('Hats', 'One moment'));
  expect((await agent.check()).reason).toContain('of 5 s, which steps ["wait css=body"] show.');
  expect(await agent.check({ steps: ['wait css=body'] })).toMatchObject({
    verdict: 'PASS',
    reason: expect.stringContaining('"Loading" became "One moment"'),
  });
});

test('a page that can be used keeps its notice, and NO_CHANGE tells of its timer', async () => {
  const shop = (offer: string) =>
    page('Hats', `${NAV}<p id="notice">Hello</p>${after(4000, `notice.innerText = '${offer}'`)}`);
  const { agent, serve } = await startWebProject({ '/': shop('Sale') });
  await serve('/', shop('Last chance'));
  expect(await agent.check()).toMatchObject({
    verdict: 'NO_CHANGE',
    reason: expect.stringContaining('a timer of 4 s, which only a step "wait NAME" waits for.'),
  });
});

test('NO_CHANGE tells of a list that draws only its first rows', async () => {
  const list = (height: number) =>
    page(
      'Hats',
      `<div style="height: 150px; overflow: auto"><div style="height: ${height}px">Row 1</div></div>`,
    );
  for (const [height, isTold] of [
    [3000, true],
    [200, false],
  ] as const) {
    const { agent, serve } = await startWebProject({ '/': list(height) });
    await serve('/', list(height));
    expect((await agent.check()).reason.includes('its later rows were not seen')).toBe(isTold);
  }
});

test('a short page that leads on after a while is seen after a step, and named without one', async () => {
  const thanks = (word: string) => `<h1>${word}</h1>${after(3000, 'location = "/"')}`;
  const home = page('Home', '<a href="/thanks">Pay</a>');
  const { agent, serve } = await startWebProject(
    { '/': home, '/thanks': thanks('Thanks') },
    { routes: ['/thanks'] },
  );
  await serve('/thanks', thanks('Cheers'));
  expect((await agent.check({ route: '/thanks', viewport: '400x300' })).reason).toContain(
    '"wait css=body"',
  );
  expect((await agent.check({ steps: ['click Pay'] })).reason).toContain(
    '"Thanks" became "Cheers"',
  );
});
