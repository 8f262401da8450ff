import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { Imaging } from '../../../src/main/imaging/client.ts';
import { checkout, scratch } from '../../../src/testing/pictures.ts';

const { place, save } = scratch();
const { frame } = await save(checkout());
const imaging = new Imaging();
const open = () => imaging.call('openFrame', { frame });
const size = { width: 800, height: 1000 };

afterEach(() => void vi.useRealTimers());
afterAll(() => imaging.close());

test('a bad file fails its own job and leaves the worker running', async () => {
  await open();
  const { pid } = imaging;
  const missing = { id: 'missing', path: place('missing.png') };
  await expect(imaging.call('openFrame', { frame: missing })).rejects.toThrow('does not exist');
  expect(await open()).toEqual(size);
  expect(imaging.pid).toBe(pid);
});

test('a worker that dies fails the job at hand, and the next one recovers', async () => {
  imaging.close();
  const doomed = open();
  process.kill(imaging.pid!, 'SIGKILL');
  await expect(doomed).rejects.toThrow('The image worker stopped');
  expect(await open()).toEqual(size);
});

test.runIf(process.platform !== 'win32')('a worker that hangs is ended and replaced', async () => {
  await open();
  const frozen = imaging.pid!;
  process.kill(frozen, 'SIGSTOP');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const stuck = open();
  vi.runOnlyPendingTimers();
  vi.useRealTimers();
  await expect(stuck).rejects.toThrow('it hung');
  expect(await open()).toEqual(size);
  await expect.poll(() => isAlive(frozen)).toBe(false);
});

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
