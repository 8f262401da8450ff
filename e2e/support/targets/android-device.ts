import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import which from 'which';
import { refuses } from '../../../src/main/capture/loopback.ts';
import { run } from '../../../src/main/system/run.ts';
import { plainPng } from '../../../src/testing/pixels.ts';
import { freePort } from '../free-port.ts';
import { startDaemon } from './adbd.ts';
import { AndroidSystem } from './android-system.ts';

const LIFETIME_MS = 60 * 60_000;

export interface TestAndroid extends AndroidSystem {
  serial: string;
  /** Give this to whatever runs Glance: it leads adb to a private server that scans nothing. */
  env: Record<string, string>;
  /** How long a screenshot takes. */
  latencyMs: number;
  /** What goes wrong with every command, until it is unset. `unplug` strikes halfway through one. */
  fault?: 'hang' | 'flood' | 'truncate' | 'unplug';
  /** Every command that it was given. */
  commands: string[];
  unplug(): Promise<void>;
  plugIn(): Promise<void>;
  close(): Promise<void>;
}

/** A test device on loopback, connected to a private server of the real adb. */
export async function startAndroid({
  physical = false,
  authorized = true,
} = {}): Promise<TestAndroid> {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'glance-adb-'));
  const port = await freePort();
  const adbPath = await which('adb');
  const env = {
    GLANCE_ADB: adbPath,
    ANDROID_ADB_SERVER_PORT: String(port),
    ADB_EMU: '0',
    ADB_USB: '0',
    ADB_MDNS: '0',
  };
  const options = { env: { ...env, HOME: home, TMPDIR: home }, timeout: LIFETIME_MS };
  const adb = (...args: string[]) => run(adbPath, args, options);
  const server = adb('nodaemon', 'server');
  const serverEnded = server.catch(() => {});
  while (await refuses('127.0.0.1', port)) await sleep(20);

  const daemon = await startDaemon({
    product: physical ? 'husky' : 'sdk_gphone64_x86_64',
    model: physical ? 'Pixel 8 Pro' : 'sdk_gphone64_x86_64',
    authorized,
    async *answer(command) {
      device.commands.push(command);
      const { fault } = device;
      if (fault === 'hang') await new Promise(() => {});
      while (fault === 'flood') yield Buffer.alloc(1 << 20, 'x');
      // Like a real one, it takes the picture first and spends the time on delivering it.
      const output = await device.run(command);
      if (command.startsWith('screencap')) await sleep(device.latencyMs);
      if (!fault) return yield* output;
      const whole = Buffer.concat(output);
      yield whole.subarray(0, whole.length >> 1);
      if (fault === 'unplug') daemon.unplug();
    },
  });
  const serial = `127.0.0.1:${daemon.port}`;
  const disconnect = () => adb('disconnect', serial).catch(() => {});

  const device: TestAndroid = Object.assign(new AndroidSystem(), {
    serial,
    env,
    latencyMs: 0,
    commands: [],
    async unplug() {
      daemon.unplug();
      await disconnect();
    },
    async plugIn() {
      await disconnect();
      daemon.plugIn();
      await adb('connect', serial);
    },
    async close() {
      daemon.close();
      server.kill();
      await serverEnded;
      fs.rmSync(home, { recursive: true, force: true });
    },
  });
  await device.setScreen(await plainPng('#f1f5f9'));
  await adb('connect', serial);
  return device;
}
