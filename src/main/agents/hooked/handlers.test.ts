// Payloads in the shapes that the real agents send, against a core that notes what it is told.
import { expect, test } from 'vitest';
import { makeFolder } from '../../../testing/folder.ts';
import { hookedHandlers } from './handlers.ts';

function adapter(agent, outcomes = {}) {
  const told = [];
  const core = {
    handle: async (caller, event) => (told.push({ caller, ...event }), outcomes[event.type] ?? {}),
    check: async (caller) => ({ check: caller }),
  };
  const handlers = hookedHandlers(core, makeFolder().root);
  async function hook(hook_event_name, fields = {}) {
    const payload = { session_id: 's', cwd: '/app', hook_event_name, ...fields };
    return (await handlers.hook({ agent, payload, eyes: true, deadline: 1 })).answer;
  }
  const checker = async (ticket) => {
    const caller = { client: 'editor', session: 'own', ticket, cwd: '/start', deadline: 2 };
    return (await handlers['mcp.check']({ caller })).check;
  };
  return { hook, checker, told, types: () => told.map(({ type }) => type) };
}

test("reads every file of Codex's patch, and no line that only looks like one", async () => {
  const { hook, told } = adapter('codex');
  const command = [
    '*** Begin Patch',
    '*** Update File: src/Old name.tsx',
    '*** Move to: src/New.tsx',
    '+*** Add File: quoted.css',
    '*** Delete File: /other/a.css',
    '*** End Patch',
  ].join('\r\n');
  await hook('PreToolUse', { tool_name: 'apply_patch', tool_input: { command } });
  const paths = ['/app/src/Old name.tsx', '/app/src/New.tsx', '/other/a.css'];
  expect(told).toMatchObject([{ type: 'will_edit', paths }]);
});

test('a failed edit edited nothing, and Gemini CLI could not hear a note on it', async () => {
  const [claude, gemini] = [adapter('claude'), adapter('gemini')];
  const tool_input = { file_path: 'App.tsx' };
  await claude.hook('PostToolUseFailure', { tool_name: 'Edit', tool_input, error: 'EACCES' });
  const tool_response = { llmContent: 'Not found', error: { message: 'Not found' } };
  await gemini.hook('AfterTool', { tool_name: 'replace', tool_input, tool_response });
  expect(claude.told).toMatchObject([{ type: 'edited', paths: [], canCarryNote: true }]);
  expect(gemini.told).toMatchObject([{ type: 'edited', paths: [], canCarryNote: false }]);
});

test('a command began where its first hook ran, and its failure still has output', async () => {
  const { hook, told } = adapter('claude', { ran: { mediaNotes: 'Black.', toAgent: 'Comment.' } });
  const call = { tool_name: 'Bash', tool_use_id: 't' };
  await hook('PreToolUse', { ...call, tool_input: '{"command":"cd out && make"}', agent_id: '' });
  const after = {
    ...call,
    cwd: '/app/out',
    tool_input: { command: 'cd out && make' },
    error: 'a.mp4',
  };
  expect(await hook('PostToolUseFailure', after)).toEqual({
    hookSpecificOutput: {
      hookEventName: 'PostToolUseFailure',
      additionalContext: 'Black.\nComment.',
    },
  });
  expect(told).toMatchObject([
    { type: 'will_run', caller: { actor: undefined } },
    { type: 'ran', folder: '/app', output: 'a.mp4', caller: { cwd: '/app/out' } },
  ]);
});

test("another server's tool is read for file names, but not its picture's bytes", async () => {
  const { hook, told } = adapter('claude');
  const tool_response = [{ text: 'Saved cat.png' }, { source: { data: 'iVBORw0' } }];
  await hook('PostToolUse', {
    tool_name: 'mcp__art__draw',
    tool_input: { of: 'a cat' },
    tool_response,
  });
  expect(told).toMatchObject([{ type: 'ran', texts: ['a cat', 'Saved cat.png'] }]);
});

test("a send-back, a subagent's task and a background command's end are no new turn", async () => {
  const gemini = adapter('gemini', { stopping: { sendBack: 'Look.' } });
  const { reason } = await gemini.hook('AfterAgent');
  await gemini.hook('BeforeAgent', { prompt: `Run the linter.\n${reason}` });
  await gemini.hook('BeforeAgent', { prompt: `Why did you hear ${reason}?` });
  expect(gemini.types()).toEqual(['stopping', 'turn']);

  const { hook, told } = adapter('claude');
  await hook('PreToolUse', {
    tool_name: 'Bash',
    tool_use_id: 't',
    tool_input: { command: 'make' },
  });
  await hook('UserPromptSubmit', { prompt: 'Restyle it', agent_id: 'child' });
  await hook('UserPromptSubmit', { prompt: '<task-notification><tool-use-id>t</tool-use-id>' });
  await hook('UserPromptSubmit', { prompt: '<task-notification><tool-use-id>u</tool-use-id>' });
  expect(told).toMatchObject([
    { type: 'will_run' },
    { type: 'ran', command: 'make', mayWrite: true },
  ]);
});

test('the finish waits for a running subagent, but not for a running server', async () => {
  const { hook, types } = adapter('claude', { stopped: { toUser: 'Unchecked.' } });
  const running = (type) => ({ background_tasks: [{ type, status: 'running' }] });
  expect(await hook('Stop', running('subagent'))).toEqual({});
  expect(await hook('Stop', running('workflow'))).toEqual({});
  expect(await hook('Stop', running('shell'))).toEqual({ systemMessage: 'Glance: Unchecked.' });
  expect(types()).toEqual(['stopping', 'stopped']);
});

test.each([
  ['claude', 'PreToolUse', 'mcp__glance__glance_check', (session) => `use-${session}`],
  ['codex', 'PreToolUse', 'mcp__glance__glance_check', (session) => session],
  ['gemini', 'BeforeTool', 'mcp_glance_glance_check', (session) => session],
])('calls of two %s sessions in one folder may cross', async (agent, event, tool_name, ticket) => {
  const { hook, checker } = adapter(agent);
  for (const session_id of ['a', 'b']) {
    const call = {
      session_id,
      tool_name,
      tool_use_id: `use-${session_id}`,
      tool_input: { route: '/x' },
    };
    const { hookSpecificOutput } = await hook(event, call);
    const input = agent === 'gemini' ? { route: '/x', glance_session: session_id } : undefined;
    expect(hookSpecificOutput?.tool_input).toEqual(input);
  }
  expect(await checker(ticket('a'))).toMatchObject({
    agent,
    session: 'a',
    cwd: '/app',
    deadline: 2,
  });
  expect(await checker(ticket('b'))).toMatchObject({ session: 'b' });
  expect(await checker('unannounced')).toMatchObject({ session: 'own', cwd: '/start' });
});

test('a payload without a session or a folder tells the core nothing', async () => {
  const { hook, told } = adapter('claude');
  for (const fields of [{ session_id: 7 }, { cwd: 'relative' }]) {
    expect(await hook('Stop', fields)).toEqual({});
  }
  expect(told).toEqual([]);
});

test('an app that missed the start of a server watches its files from the first check on', async () => {
  const { checker, told } = adapter('claude');
  await checker(undefined);
  await checker(undefined);
  expect(told.filter(({ type }) => type === 'turn')).toMatchObject([{ unhooked: true }]);
});

test('pictures go where Gemini CLI may read them', async () => {
  const { hook, told } = adapter('gemini');
  await hook('BeforeAgent', { transcript_path: '/home/.gemini/tmp/app/chats/one.jsonl' });
  expect(told[0].caller.imageFolder).toBe('/home/.gemini/tmp/app/glance');
});

test.each([
  ['claude', 'UserPromptSubmit', 'StopFailure'],
  ['claude', 'UserPromptSubmit', 'SessionEnd'],
  ['gemini', 'BeforeAgent', 'SessionEnd'],
])('a turn of %s that began with %s is abandoned at %s', async (agent, start, end) => {
  const { hook, types } = adapter(agent);
  await hook(end, { session_id: 'never prompted' });
  await hook(start);
  expect(await hook(end)).toEqual({});
  expect(types()).toEqual(['turn', 'abandoned']);
});
