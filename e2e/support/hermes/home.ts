// A scratch Hermes home, the environment that keeps everything inside it, and the app that serves it.
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, realpath, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { holdsFolder } from '../../../src/main/host/holder.ts';
import { stopApp as stopAppOf } from '../../../src/main/host/stop.ts';
import { readRecord } from '../../../src/main/rpc/record.ts';
import { dataDirOf } from '../../../src/main/system/homes.ts';
import { inVenv } from '../../../scripts/setup/python.mjs';
import { freePort } from '../free-port.ts';

export type HermesHome = Awaited<ReturnType<typeof makeHermesHome>>;

const LEFT_OUT = /^(HERMES_|GLANCE_|EYES_|TERMINAL_|XDG_|ADB_)|_(API_KEY|PROXY)$/i;

export async function makeHermesHome(extraEnv: Record<string, string> = {}) {
  const root = await realpath(await mkdtemp(path.join(os.tmpdir(), 'glance-hermes-')));
  const home = extraEnv.HERMES_HOME ?? path.join(root, 'hermes');
  const dataDir = extraEnv.GLANCE_HOME ?? dataDirOf(home);
  await mkdir(home, { recursive: true });
  const inherited = Object.entries(process.env).filter(([name]) => !LEFT_OUT.test(name));
  const env: Record<string, string> = {
    ...(Object.fromEntries(inherited) as Record<string, string>),
    HOME: root,
    USERPROFILE: root,
    HERMES_HOME: home,
    // adb gets a server of its own, which looks for no emulator, USB or network device.
    ANDROID_ADB_SERVER_PORT: String(await freePort()),
    ADB_EMU: '0',
    ADB_USB: '0',
    ADB_MDNS: '0',
    ...extraEnv,
  };

  /** Its pid is proved to be that of this home's app, so a test may signal it. */
  async function runningApp() {
    const record = readRecord(dataDir);
    return record && (await holdsFolder(record.pid, dataDir)) ? record : undefined;
  }

  /** A window belongs to the test that opened it. */
  async function stopApp() {
    const app = await runningApp();
    if (app?.host === 'headless' && app.pid !== process.pid) await stopAppOf(dataDir);
  }

  return {
    root,
    home,
    dataDir,
    /** For any other process that should share this home. */
    env,
    runningApp,
    stopApp,
    /** Runs the `hermes` command. */
    cli: (...args: string[]) =>
      execa(inVenv('hermes'), args, { cwd: root, env, extendEnv: false, reject: false, input: '' }),
    /** Starts the app as the plugin would, unless one runs. */
    async startApp() {
      if (await runningApp()) return;
      const record = await readFile(path.join(dataDirOf(home), 'launch.json'), 'utf8');
      const [program, ...args] = JSON.parse(record).command as string[];
      const options = { env: { ...env, GLANCE_HOME: dataDir }, extendEnv: false, reject: false };
      let ended: string | undefined;
      void execa(program, args, options).then(({ stderr }) => (ended = stderr));
      await waitUntil(async () => ended !== undefined || (await runningApp()), 90_000);
      if (!(await runningApp())) throw new Error(`The app did not start: ${ended}`);
    },
    async [Symbol.asyncDispose]() {
      await stopApp();
      // adb makes this folder when its server starts. A port that the test chose is the test's.
      if (existsSync(path.join(root, '.android')) && !extraEnv.ANDROID_ADB_SERVER_PORT) {
        await execa('adb', ['kill-server'], { env, extendEnv: false, reject: false });
      }
      await rm(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** Polls until `holds` does, and gives false if `ms` pass first. */
export async function waitUntil(holds: () => unknown, ms: number): Promise<boolean> {
  for (const end = Date.now() + ms; Date.now() < end; await sleep(50)) {
    if (await holds()) return true;
  }
  return false;
}
