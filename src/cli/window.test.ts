import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '../testing/folder.ts';
import { writeScript } from '../testing/scripts.ts';
import { openWindow } from './window.ts';

const ABORT =
  '[13329:0614/163124.425381:FATAL:sandbox/linux/suid/client/setuid_sandbox_host.cc:166] The SUID ' +
  'sandbox helper binary was found, but is not configured correctly. Rather than run without ' +
  "sandboxing I'm aborting now. You need to make sure that /opt/my apps/chrome-sandbox is owned " +
  'by root and has mode 4755.';

test.runIf(process.platform === 'linux')(
  "where Ubuntu forbids Electron's sandbox it gives the fix, and does not go without",
  async () => {
    const folder = tempFolder();
    const script = `echo "$@" >>${folder}/calls; env >${folder}/env; echo "${ABORT}" >&2; exit 133`;
    writeScript(folder, 'electron', script);
    const env = { ELECTRON_OVERRIDE_DIST_PATH: folder, GLANCE_HOME: folder, DISPLAY: ':none' };
    for (const [name, value] of Object.entries({ ...env, OPENAI_API_KEY: 'made up' })) {
      vi.stubEnv(name, value);
    }
    const user = vi.spyOn(process, 'getuid').mockReturnValue(1000);
    onTestFinished(() => void (vi.unstubAllEnvs(), user.mockRestore()));

    await expect(openWindow()).rejects.toThrow(
      "sudo chown root '/opt/my apps/chrome-sandbox' && sudo chmod 4755 '/opt/my apps/chrome-sandbox'",
    );
    expect(readFileSync(`${folder}/calls`, 'utf8')).toMatch(/^\/[^\n]*\n$/);
    const given = readFileSync(`${folder}/env`, 'utf8');
    expect(given).toContain('DISPLAY=:none');
    expect(given).not.toContain('made up');
  },
);
