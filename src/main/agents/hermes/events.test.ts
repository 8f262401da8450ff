import { expect, test } from 'vitest';
import { ToolResult } from '../../../shared/contract/agent.ts';
import { resolvePath } from './edited-paths.ts';
import { callerOf, eventOf } from './events.ts';

const caller = { session: 'one', cwd: '/shop', hermes_home: '/hermes', deadline: 0 };
const event = (tool, args, result) =>
  eventOf(
    ToolResult.parse({ caller, tool, args, result: JSON.stringify(result), duration_ms: 40 }),
    100,
  );

test("a background command's folder is where its cd leads, also when it is polled later", () => {
  const command = 'cd "my web" && npm run dev';
  expect(event('terminal', { command, background: true, workdir: 'apps' }, {})).toMatchObject({
    ...{
      type: 'ran',
      mayWrite: true,
      background: true,
      startedAt: 60,
      folder: '/shop/apps/my web',
    },
  });
  expect(event('process', { action: 'poll' }, { command, output_preview: 'ready' })).toMatchObject({
    ...{ mayWrite: false, command, output: 'ready', folder: '/shop/my web' },
  });
  expect(event('terminal', { command }, {}).folder).toBeUndefined();
});

test.each([
  ['image_generate', { host_image: '/a.png', agent_visible_image: '/remote/a.png' }, ['/a.png']],
  ['video_generate', { video: '/a.mp4' }, ['/a.mp4']],
  ['text_to_speech', { file_paths: ['/a.mp3', '/b.mp3'] }, ['/a.mp3', '/b.mp3']],
  ['terminal', { image: '/a.png' }, []],
])('%s says what it made on this machine', (tool, result, made) => {
  expect(event(tool, {}, result).made).toEqual(made);
});

test("a script's calls go under its task, and are not the agent's own", () => {
  const { caller: script } = ToolResult.parse({
    caller: { ...caller, session: '', task: 't' },
    tool: 'x',
  });
  expect(callerOf(script)).toMatchObject({ session: 't', actor: 'script' });
});

test.each([
  ['/c/Users/me/App.tsx', 'C:\\Users\\me\\App.tsx'],
  ['/cygdrive/d/App.tsx', 'D:\\App.tsx'],
  ['src/App.tsx', 'C:\\shop\\src\\App.tsx'],
])('on Windows, %s is %s', (typed, path) => {
  expect(resolvePath('C:\\shop', typed)).toBe(path);
});

test('elsewhere /c is a folder like any other', () => {
  expect(resolvePath('/shop', '/c/App.tsx')).toBe('/c/App.tsx');
});
