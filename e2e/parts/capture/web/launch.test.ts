import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findBrowser, launch } from '../../../../src/main/capture/web/launch.ts';
import { tempFolder } from '../../../../src/testing/folder.ts';
import { isAlive } from '../../../../src/testing/processes.ts';
import { writeScript } from '../../../../src/testing/scripts.ts';
import { look, never, targetsForTest, useEnv } from '../../../support/targets/harness.ts';
import { startSite } from '../../../support/targets/site.ts';

/** The real browser behind a script at `file`, which notes its pid, arguments and environment. */
async function browserAt(file: string) {
  const folder = tempFolder();
  const script = `echo $$ "$@" >${folder}/call; env >${folder}/env; exec "${await findBrowser(null)}" "$@"`;
  const read = (name: string) => readFileSync(path.join(folder, name), 'utf8');
  const browser = writeScript(path.join(folder, path.dirname(file)), path.basename(file), script);
  return { browser, read, pid: () => parseInt(read('call')) };
}

test("the user's own Mac browser is closed at the end of a turn, and when it is idle", async () => {
  const { browser, read, pid } = await browserAt('Google Chrome.app/Contents/MacOS/Google Chrome');
  const targets = targetsForTest({ browser });
  const target = await targets.get((await startSite({ '/': '<h1>Shop</h1>' })).url);
  const before = await target.capture(never);
  expect(read('call')).toMatch(/--disable-features=\S*MacAppCodeSignClone(?!.*--disable-features)/);
  const first = pid();
  await targets.turnEnded();
  await expect.poll(() => isAlive(first)).toBe(false);

  // After Esc no turn ends.
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  expect((await look(target)).bytes.equals(before.bytes)).toBe(true);
  const second = pid();
  expect(isAlive(second)).toBe(true);
  while (isAlive(second)) await sleep(50, vi.advanceTimersByTime(15_000));
});

test('any other browser stays warm; it has no keys, and starts under a long TMPDIR', async () => {
  const { browser, read, pid } = await browserAt('chrome-headless-shell');
  const TMPDIR = path.join(tempFolder(), 'deep'.repeat(16));
  mkdirSync(TMPDIR);
  useEnv({ TMPDIR, OPENAI_API_KEY: 'made up' });
  const targets = targetsForTest({ browser });
  await (await targets.get((await startSite({ '/': '<h1>Shop</h1>' })).url)).capture(never);
  expect(read('env')).not.toContain('made up');
  await targets.turnEnded();
  expect(isAlive(pid())).toBe(true);
});

test('a browser that dies as it starts has its last words passed on', async () => {
  const fatal =
    '[1:1:0614/163124.4:FATAL:process_singleton_posix.cc:313] Socket path too long: /a.';
  const browser = writeScript(
    tempFolder(),
    'chrome',
    `echo Hello >&2; echo "${fatal}" >&2; exit 1`,
  );
  const logged: unknown[] = [];
  const launching = launch(browser, (_what, error) => logged.push(error), never);
  await expect(launching).rejects.toThrow(/chrome did not start \(Socket path too long: \/a\.\)/);
  expect(logged).toEqual([`Hello\n${fatal}`]);
});
