// `glance mcp` with the SDK's own client.
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished, test } from 'vitest';
import { connect as connectToApp } from '../src/main/host/client.ts';
import { GLANCE, makeUser } from './support/agents/user.ts';
import { startSite } from './support/targets/site.ts';
import { startViteApp } from './support/targets/vite-app.ts';

/** A client that starts the server in the home folder, and names the project as its root. */
async function connect(user, { name = 'an-editor', root = user.at('work'), env = {} } = {}) {
  const client = new Client({ name, version: '1' }, { capabilities: { roots: {} } });
  client.setRequestHandler(ListRootsRequestSchema, () => ({
    roots: [{ uri: pathToFileURL(root).href }],
  }));
  const server = { command: process.execPath, args: [GLANCE, 'mcp'], cwd: user.home };
  await client.connect(new StdioClientTransport({ ...server, env: { ...user.env, ...env } }));
  onTestFinished(() => client.close());
  async function call(tool: string, args = {}, _meta = {}) {
    const result = await client.callTool({ name: tool, arguments: args, _meta });
    const [{ text }, ...images] = result.content as Array<Record<string, string>>;
    return { result, text, images };
  }
  return { client, call };
}

test('works alone: it records the screen from its start, and takes comments to the agent', async () => {
  const [user, app] = await Promise.all([makeUser(), startViteApp()]);
  onTestFinished(() => app.close());
  const { client, call } = await connect(user, { root: app.dir });
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['glance_check', 'glance_baseline']);

  await user.screenRecorded();
  app.replace('src/App.tsx', '42.00', '47.00');
  const passed = await call('glance_check', { route: null, target: '', unknown: 1 });
  expect(passed.text).toMatch(/^PASS: .*47\.00.*\nNext: /);
  expect(passed.images).toMatchObject([{ type: 'image', mimeType: 'image/png' }]);
  expect(Buffer.from(passed.images[0].data, 'base64').toString('latin1', 1, 4)).toBe('PNG');
  const [entry] = (await user.json('history')).entries;
  expect(entry.agent).toBe('an-editor');

  const asUser = (await connectToApp(user.dataDir, { start: false }))!;
  onTestFinished(() => asUser.close());
  await asUser.call('review.send_back', { id: entry.id, comment: 'Round it up' });
  expect((await call('glance_baseline')).text).toContain('Round it up');

  app.write('src/App.css', `${app.read('src/App.css')}.unused { color: red; }\n`);
  const failed = await call('glance_check');
  expect(failed.text).toMatch(/^NO_CHANGE: /);
  expect(Object.keys(failed.result)).toEqual(['content']);
  const { findings } = await user.json('doctor');
  expect(findings.at(-1)).toMatchObject({
    status: 'ok',
    detail: expect.stringContaining('an-editor'),
  });
});

test("a cancelled call takes no more steps, and leaves the user's comment waiting", async () => {
  const user = await makeUser();
  const site = await startSite({ '/': '<h1>Shop</h1>' });
  const { client, call } = await connect(user);
  await call('glance_check', { target: site.url });
  const asUser = (await connectToApp(user.dataDir, { start: false }))!;
  onTestFinished(() => asUser.close());
  const [entry] = (await asUser.call('history.list', {})).entries;
  await asUser.call('review.send_back', { id: entry.id, comment: 'Round it up' });

  // The call is cancelled while its page loads. The page comes only once the check has ended.
  const [cancel, ended] = [new AbortController(), Promise.withResolvers<void>()];
  await asUser.subscribe((event) => {
    if (event.type === 'activity' && event.activities.length === 0 && cancel.signal.aborted)
      ended.resolve();
  });
  site.pages['/cart'] = (_request, response) => {
    cancel.abort();
    void ended.promise.then(() =>
      response.end('<html><button onclick="fetch(`/pay`)">Pay</button>'),
    );
  };
  const check = { name: 'glance_check', arguments: { route: '/cart', steps: ['click Pay'] } };
  await expect(client.callTool(check, undefined, { signal: cancel.signal })).rejects.toThrow();
  await ended.promise;

  expect((await asUser.call('history.list', {})).entries).toHaveLength(1);
  expect((await call('glance_check', check.arguments)).text).toContain('Round it up');
  expect(site.requests.filter((path) => path === '/pay')).toHaveLength(1);
});

test('names what is wrong with a call, and goes on serving', async () => {
  const user = await makeUser();
  const { call } = await connect(user);
  for (const [name, value] of Object.entries({ viewport: 'huge', scheme: 'sepia', steps: 7 })) {
    const { result, text } = await call('glance_check', { [name]: value });
    expect(result.isError).toBe(true);
    expect(text).toContain(name);
  }
  await expect(call('glance_look')).rejects.toThrow('no tool "glance_look"');
  expect((await call('glance_check')).text).toMatch(/^NO_TARGET: /);

  const off = await connect(user, { env: { GLANCE_OFF: '1' } });
  expect((await off.call('glance_check')).text).toContain('switched off');
});
