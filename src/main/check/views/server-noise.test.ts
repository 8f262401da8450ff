import { expect, test, vi } from 'vitest';
import { maskServerNoise } from './server-noise.ts';

test.each([
  ['breaks into other lines', ['Red hat and', 'blue hat'], 0],
  ['comes in another order', ['blue hat and Red hat'], 1],
])('a page is loaded again only if its words differ: its text %s', async (_, lines, loads) => {
  const shot = (text) => ({ frame: { id: 'a' }, signals: { page: { text } } });
  const before = shot([{ text: 'Red hat and blue hat' }]);
  const after = shot(lines.map((text) => ({ text })));
  const target = { info: { platform: 'web' }, refresh: vi.fn() };
  const camera = { target, scratch: { capture: async () => after } };
  const judgement = { verdict: 'PASS', changes: [{ kind: 'moved', text_after: 'Red hat' }] };
  const known = { files: [], steadyTexts: new Set() };
  // What one view has shown to be steady, the next need not.
  await maskServerNoise(camera, before, { after, judgement }, known, vi.fn());
  await maskServerNoise(camera, before, { after, judgement }, known, vi.fn());
  expect(target.refresh).toHaveBeenCalledTimes(loads);
});
