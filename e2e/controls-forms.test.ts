// A form that is sent in a way that its app cannot take.
import { expect, test } from 'vitest';
import { startPage } from './support/plain-page.ts';
import { APP, FORM, startFerries } from './support/targets/ferries.ts';

test('a form that its script no longer stops fails, into the next turn, until it is stopped', async () => {
  const { agent, edit } = await startPage(`<h1>Notes</h1><p id="list"></p>
    <form id="notes"><input aria-label="Note" required><button>Add</button></form>
    <script>
      notes.addEventListener('submit', (event) => {
        event.preventDefault();
        list.append('Added');
      });
    </script>`);
  await edit(['event.preventDefault();', 'event.stopPropagation();']);
  expect((await agent.check()).reason).toMatch(/"Add".* loads the page anew/);
  await agent.turn();
  await edit(['Notes', 'Log']);
  expect((await agent.check()).reason).toMatch(/"Add".* loads the page anew/);
  await edit(['stopPropagation', 'preventDefault']);
  expect((await agent.check()).verdict).toBe('PASS');
});

test('a new search may be sent by the browser', async () => {
  const { agent, edit } = await startPage('<h1>Notes</h1>');
  await edit(['</h1>', '</h1><form><input name="q" aria-label="Port"><button>Go</button></form>']);
  const check = await agent.check();
  expect(check.verdict).toBe('PASS');
  expect(check.controls).toContainEqual(expect.objectContaining({ name: 'button "Go"' }));
});

test.each([
  ['<form class="row">', '', /by GET, since that lacks method="post"/],
  ['<form class="row">', "request.args.get('desc')", /now goes to \/crew/],
  ['<form method="get">', '', /by GET, but app.py reads "desc" only from a POST/],
  ['<form method="get">', "request.args.get('desc')", /now goes to \/crew/],
])('a form that was posted and is now %s, with the server reading %j', async (tag, code, says) => {
  const app = `${APP}\nNOTE = lambda: request.form['desc'] or ${code || 'None'}\n`;
  const { agent, serve, page } = await startFerries({}, { 'app.py': app });
  const form = FORM.replace('<form method="post">', tag);
  await serve('templates/crew.html', `{% include "_card.html" %}${form}`, {
    '/crew': page(`<p>Ada</p>${form}`),
  });
  const check = await agent.check();
  expect(check.reason).toMatch(says);
  expect(check.verdict).toBe(code ? 'PASS' : 'BROKEN');
});

test('a field for a file needs a form that can carry it', async () => {
  const { agent, edit } = await startPage(`<h1>Crew</h1>${FORM}`);
  await edit(['<button>', '<input type="file" name="photo" required><button>']);
  expect((await agent.check()).reason).toMatch(/"Save".* only the name of the file in "photo"/);
  await edit(['<form ', '<form enctype="multipart/form-data" ']);
  expect((await agent.check()).verdict).toBe('PASS');
});

test.each([
  ['CSRFProtect(app)', '', 'BROKEN'],
  ['CSRFProtect(app)', '<input type="hidden" name="csrf_token" value="7">', 'PASS'],
  ['# CSRFProtect(app)', '', 'PASS'],
])('a new form under %s with the token %j is %s', async (guard, token, verdict) => {
  const { agent, serve, page } = await startFerries({}, { 'app.py': `${APP}\n${guard}\n` });
  const html = `<p class="fare">Nine euros</p><form method="post">${token}<button>Hold</button></form>`;
  await serve('templates/fares.html', html, { '/fares': page(html) });
  const check = await agent.check();
  expect([check.verdict, /without the CSRF token/.test(check.reason)]).toEqual([
    verdict,
    verdict === 'BROKEN',
  ]);
});

test.each([
  ["confirm('Sure?')", /"Drop".* sends POST \/drop though its question is declined/, 'BROKEN'],
  ["this.dataset.confirm = 'Sure?'", /"Drop".* now sends POST \/drop without asking/, 'BROKEN'],
  ['', /"Drop" now sends POST \/drop/, 'PASS'],
])('a form that asked first, and now runs %j', async (code, says, verdict) => {
  const { agent, edit, site } = await startPage(
    `<h1>Trips</h1><form method="post" action="/drop"><button onclick="return confirm('Sure?')">Drop</button></form>`,
  );
  await edit(["return confirm('Sure?')", code]);
  expect(await agent.check()).toMatchObject({ verdict, reason: expect.stringMatching(says) });
  expect(site.requests).not.toContain('/drop');
});

test('a field that is written anew without its name is no longer sent', async () => {
  const old = '<input name="q" placeholder="Port">';
  const { agent, edit } = await startPage(
    `<form action="/about.html">${old}<button>Go</button></form>`,
  );
  await edit([old, '<input id="q" placeholder="Find a port">']);
  expect((await agent.check()).reason).toMatch(/"Go".* no longer sends the field "q"/);
});
