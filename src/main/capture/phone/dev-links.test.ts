import { expect, onTestFinished, test, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../shared/settings.ts';
import { createTargets } from '../index.ts';

test("a link outlasts a person's command for a while, but not an agent's turn", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const targets = createTargets({ settings: () => DEFAULT_SETTINGS, log() {} });
  const connect = async () => {
    const link = {
      isOpen: true,
      deliver: async () => {},
      report: () => ({}),
      close: () => void (link.isOpen = false),
    };
    return link;
  };
  const ask = () => targets.links.of('app', connect).ready;
  const pass = (minutes: number) => vi.advanceTimersByTimeAsync(minutes * 60_000);

  const first = await ask();
  await targets.turnEnded({ isByHand: true });
  await pass(9);
  expect(await ask()).toBe(first);
  await pass(9);
  expect(first!.isOpen).toBe(true);
  await targets.turnEnded({ isByHand: true });
  await pass(11);
  expect(first!.isOpen).toBe(false);

  const second = await ask();
  await targets.turnEnded();
  await pass(0);
  expect(second!.isOpen).toBe(false);
});
