import fs from 'node:fs';
import { parse as parseToml } from '@decimalturn/toml-patch';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { HOOKED_AGENTS } from '../../../../shared/agents.ts';
import { makeFolder } from '../../../../testing/folder.ts';
import { agentPaths } from './agent-paths.ts';
import { connectionOf } from './connection.ts';
import { installAgent, uninstallAgent } from './install.ts';

function agentWith(agent, files = {}) {
  const folder = makeFolder(files);
  const homes = { [agent]: folder.root };
  const paths = agentPaths(agent, homes);
  const read = (name) => fs.readFileSync(folder.at(name), 'utf8');
  const names = () => fs.readdirSync(folder.root, { recursive: true, encoding: 'utf8' });
  return {
    ...folder,
    paths,
    read,
    all: () =>
      Object.fromEntries(
        names().flatMap((name) =>
          fs.statSync(folder.at(name)).isFile() ? [[name, read(name)]] : [],
        ),
      ),
    install: (dataDir = '/data') => installAgent(agent, homes, dataDir),
    uninstall: () => uninstallAgent(agent, homes),
    connection: () => connectionOf(agent, paths),
  };
}

const THEIR_HOOK = '{ "hooks": [{ "type": "command", "command": "say done" }] }';
const USERS_FILES = {
  claude: {
    'settings.json': `{\n\t"model": "opus",\n\t"permissions": {\n\t\t"allow": [\n\t\t\t"Bash(ls)"\n\t\t]\n\t},\n\t"hooks": {\n\t\t"Stop": [\n\t\t\t${THEIR_HOOK}\n\t\t]\n\t}\n}\n`,
    '.claude.json': '{\n  "userID": 12345678901234567890,\n  "note": "caf\\u00e9"\n}',
  },
  codex: {
    'hooks.json': `{\r\n  "hooks": {\r\n    "Stop": [\r\n      ${THEIR_HOOK}\r\n    ]\r\n  }\r\n}\r\n`,
    'config.toml':
      '# Mine\nmodel = "o9" # the fast one\n\n[mcp_servers.docs]\ncommand = \'docs\'\n\n# Trusted\n[projects."/a b"]\nratio = 1.0\n',
  },
  gemini: {
    '.gemini/settings.json': `// Mine\n{\n    "hooks": {\n        "AfterAgent": [\n            /* speaks */\n            ${THEIR_HOOK} // loudly\n        ]\n    },\n    "theme": "Ayu" // for now\n}\n`,
  },
};

describe.each(HOOKED_AGENTS)('%s', (agent) => {
  test("keeps the user's settings, comments and hooks, and gives every byte back", async () => {
    const home = agentWith(agent, USERS_FILES[agent]);
    await home.install();
    const { hooks } = parse(home.read(home.paths.hooks));
    const finish = (hooks.Stop ?? hooks.AfterAgent).map((group) => group.hooks[0].command);
    expect(finish).toEqual(['say done', expect.stringContaining(`run-glance' hook ${agent}`)]);
    for (const [name, text] of Object.entries<string>(USERS_FILES[agent])) {
      const lines = (source) => source.replaceAll(',', '').split('\n');
      expect(lines(home.read(name))).toEqual(expect.arrayContaining(lines(text)));
    }

    await home.uninstall();
    expect(home.all()).toEqual(USERS_FILES[agent]);
  });

  test.each([
    ['minified', () => '{"model":"secret","hooks":{"Other":[]}}', () => 'a=1\n[b]\nc=2'],
    [
      'on one line',
      () => '{ "model": "secret" }\n',
      () => 'mcp_servers = { docs = { command = "secret" } }\n',
    ],
    [
      'with CRLF',
      (text) => text.replace(/\r?\n/g, '\r\n'),
      (text) => text.replaceAll('\n', '\r\n'),
    ],
    ['with mixed line ends', (text) => text.replace(/\r?\n/, '\r\n'), (text) => `${text}\r\n\n`],
    [
      'with empty parts',
      () => '{\n  "hooks": {},\n  "mcpServers": {},\n  "permissions": { "allow": [] }\n}',
      () => '[mcp_servers]\n',
    ],
    ['with nothing in it', () => '{}', () => ''],
  ])('gives back a file %s byte for byte, also after an upgrade', async (_name, json, toml) => {
    const files = Object.fromEntries(
      Object.entries(USERS_FILES[agent]).map(([name, text]) => [
        name,
        (name.endsWith('.toml') ? toml : json)(text),
      ]),
    );
    const home = agentWith(agent, files);
    await home.install();
    home.write(home.paths.hooks, home.read(home.paths.hooks).replace(/("timeout": ?)3/, '$14'));
    await home.install('/elsewhere');
    const ours = Object.entries(home.all()).filter(([name]) => !(name in files));
    expect(ours.join()).not.toContain('secret');
    await home.uninstall();
    expect(home.all()).toEqual(files);
  });

  test('a second install changes nothing, and an upgrade only the launcher', async () => {
    const home = agentWith(agent);
    await home.install();
    const first = home.all();
    expect((await home.install())[0]).toContain('nothing was changed');
    expect(home.all()).toEqual(first);

    await home.install('/elsewhere');
    const changed = Object.entries(home.all()).filter(([name, text]) => text !== first[name]);
    expect(changed.map(([name]) => home.at(name))).toEqual([home.paths.launcher]);

    await home.uninstall();
    expect(home.all()).toEqual({});
    expect(await home.uninstall()).toEqual([expect.stringContaining('is not connected')]);
  });
});

test.each([
  ['hooks.json', '{\n"hooks": {\n}', /hooks\.json: it is not valid JSON \(line 3/],
  ['hooks.json', '[]', /does not hold a JSON object/],
  ['hooks.json', '{ "hooks": [1] }', /"hooks" is not an object/],
  ['hooks.json', '{ "hooks": { "Stop": "say" } }', /"hooks.Stop" is not a list/],
  ['hooks.json', Buffer.from('\ufeff{}', 'utf16le'), /hooks\.json: .*not valid for encoding utf-8/],
  ['config.toml', 'a = 1\nb = = 2\n', /config\.toml: it is not valid TOML \(line 2/],
  ['config.toml', '[mcp_servers.glance]\ncommand = "dashboard"\n', /that Glance did not put there/],
])('refuses a %s of %j, and writes nothing at all', async (name, content, cause) => {
  const home = agentWith('codex', { [name]: content });
  const before = home.all();
  await expect(home.install()).rejects.toThrow(cause);
  expect(home.all()).toEqual(before);
});

test.each([
  '{"model":"opus","hooks":{"Stop":[{"hooks":[{"command":"say"}]}]}}',
  '{ "model": "opus", "permissions": { "allow": ["Bash(ls)"] } }\n',
  '{\n  "permissions": { "allow": [ "Bash(ls)" ] },\n  "model": "opus"\n}',
  '{\r\n\t"model": "opus", /* a, b\r\n\tc */ // d\r\n}\r\n',
  '{ "id": 12345678901234567890\n, "model": "opus"\n}',
])('%j keeps its layout, and what the user changed after the install', async (text) => {
  const home = agentWith('claude', { 'settings.json': text });
  await home.install();
  expect(parse(home.read('settings.json')).permissions.allow).toContain(
    'mcp__glance__glance_check',
  );
  home.write('settings.json', home.read('settings.json').replace('opus', 'haiku'));
  await home.uninstall();
  expect(home.read('settings.json')).toBe(text.replace('opus', 'haiku'));
});

test('keeps a link a link, and a file its mode and byte order mark', async () => {
  const home = agentWith('claude', { 'dotfiles/claude.json': '\ufeff{\n  "model": "opus"\n}\n' });
  fs.chmodSync(home.at('dotfiles/claude.json'), 0o640);
  fs.symlinkSync('dotfiles/claude.json', home.paths.hooks);
  await home.install();
  expect(fs.lstatSync(home.paths.hooks).isSymbolicLink()).toBe(true);
  expect(fs.statSync(home.paths.hooks).mode & 0o777).toBe(0o640);
  expect(home.read('dotfiles/claude.json')).toMatch(/^\ufeff\{\n {2}"model": "opus",\n {2}"hooks"/);
});

test("mends an older version's entries in place, and spares what the user put among them", async () => {
  const old = { type: 'command', command: "'/old/run-glance' hook gemini" };
  const theirs = { type: 'command', command: 'lint' };
  const home = agentWith('gemini', {
    '.gemini/settings.json': {
      hooks: {
        SessionStart: [{ hooks: [old] }],
        AfterAgent: [{ hooks: [old] }, { hooks: [theirs] }],
        AfterTool: [{ matcher: 'replace', hooks: [old, theirs] }],
      },
      mcpServers: { glance: { command: '/old/run-glance', timeout: 5 } },
    },
  });
  await home.install();
  const { hooks, mcpServers } = parse(home.read(home.paths.hooks));
  expect(home.read(home.paths.hooks)).not.toContain('/old/');
  expect(hooks.SessionStart).toBeUndefined();
  expect(hooks.AfterAgent).toMatchObject([{ hooks: [{ timeout: 30_000 }] }, { hooks: [theirs] }]);
  expect(hooks.AfterTool[0]).toEqual({ matcher: 'replace', hooks: [theirs] });
  expect(mcpServers.glance).toMatchObject({ command: home.paths.launcher, timeout: 5 });
});

test("the user's later Codex hooks keep the places by which they are trusted", async () => {
  const home = agentWith('codex');
  await home.install();
  const { hooks } = parse(home.read('hooks.json'));
  home.write('hooks.json', { hooks: { ...hooks, Stop: [...hooks.Stop, parse(THEIR_HOOK)] } });
  await home.uninstall();
  expect(parse(home.read('hooks.json'))).toEqual({
    hooks: { Stop: [{ hooks: [] }, parse(THEIR_HOOK)] },
  });
});

test("leaves Codex's trust to the user, and says so", async () => {
  const home = agentWith('codex');
  expect((await home.install()).at(-1)).toContain('Hooks need review');
  expect(Object.keys(parseToml(home.read('config.toml')))).toEqual(['mcp_servers']);
  expect(await home.connection()).toMatchObject({ detail: expect.stringContaining('trust') });
});

test.each([
  ['claude', 'settings.json', '// Mine\n{}', 'cannot read'],
  ['claude', 'settings.json', '{ "disableAllHooks": true }', '"disableAllHooks"'],
  ['gemini', '.gemini/settings.json', '{ "theme": "Ayu", }', 'cannot read'],
  ['gemini', '.gemini/settings.json', '{ "mcp": { "allowed": ["docs"] } }', '"mcp.allowed"'],
])('%s is not called connected with a %s of %j', async (agent, name, text, cause) => {
  const home = agentWith(agent, { [name]: text });
  expect((await home.install()).at(-1)).toContain(cause);
  expect(await home.connection()).toMatchObject({ detail: expect.stringContaining(cause) });
});

test('tells a connection that works from one whose Node or entries are gone', async () => {
  const home = agentWith('claude', { 'settings.json': '{ broken' });
  expect(await home.connection()).toEqual({ state: 'unconnected' });
  home.write('settings.json', '');
  await home.install();
  expect(await home.connection()).toEqual({ state: 'connected' });

  home.write('run-glance', home.read('run-glance').replace(/^node=.*/m, "node='/it'\\''s/node'"));
  expect((await home.connection()).detail).toBe("Its hooks run /it's/node, which is gone.");
  await home.install();
  home.write('.claude.json', {});
  expect((await home.connection()).detail).toContain('.claude.json are incomplete');
});
