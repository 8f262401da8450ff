import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { plainPng } from '../../../src/testing/pixels.ts';

const UDID = '5A1C3F0E-7B2D-4E8A-9C61-0D4F8B7A2E13';
const APP = 'com.example.shop';
const RUNTIME = 'com.apple.CoreSimulator.SimRuntime';

type SimulatorFault =
  'hang' | 'crash' | 'flood' | 'truncate' | 'no-surface-once' | 'no-xcode' | 'no-devicectl';
/** A booted iPhone that runs `com.example.shop`, beside a booted watch, behind a stand-in xcrun. */
export async function startSimulator() {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'glance-simctl-'));
  const xcrun = path.join(dir, 'xcrun');
  fs.copyFileSync(path.join(import.meta.dirname, 'xcrun.sh'), xcrun);
  fs.chmodSync(xcrun, 0o755);
  // The stand-in may be reading the file.
  const set = (name: string, content: string | Buffer) => {
    fs.writeFileSync(path.join(dir, 'next'), content);
    fs.renameSync(path.join(dir, 'next'), path.join(dir, name));
  };
  const lines = (name: string) =>
    fs.readFileSync(path.join(dir, name), 'utf8').split('\n').filter(Boolean);

  const running = new Map([['com.apple.Preferences', true]]);
  const setRunning = (app: string, runs: boolean) => {
    const rows = [...running.set(app, runs)].map(
      ([id, alive], index) =>
        `${alive ? 19_967 + index : '-'}\t0\tUIKitApplication:${id}[183a][rb-legacy]`,
    );
    set(
      'launchctl',
      ['PID\tStatus\tLabel', '501\t0\tcom.apple.SpringBoard', ...rows, ''].join('\n'),
    );
  };
  const setBooted = (booted: boolean) => {
    const device = (udid: string, name: string) => ({
      udid,
      name,
      state: 'Booted',
      isAvailable: true,
    });
    const devices = {
      [`${RUNTIME}.watchOS-27-0`]: [device('0B9E6D52-1F3A-4C77-8E20-6A5D4C3B2A19', 'Apple Watch')],
      [`${RUNTIME}.iOS-26-0`]: [],
      [`${RUNTIME}.iOS-27-0`]: booted ? [device(UDID, 'iPhone 17 Pro')] : [],
    };
    set('devices.json', JSON.stringify({ devices }, null, 2));
  };

  const setPanels = (names: string[], lit: string) => {
    const displays = names.map((name) => ({
      name,
      backlightState: name === lit ? 'activeOn' : 'off',
      type: { integrated: {} },
    }));
    set('displays.json', JSON.stringify({ result: { displays } }));
  };

  const simulator = {
    udid: UDID,
    /** Give this to whatever runs Glance. Crash reports are under its `HOME`. */
    env: { GLANCE_XCRUN: xcrun, HOME: dir },
    /** Shows a picture: a PNG's bytes or path. */
    setScreen: (png: Buffer | string) =>
      set('screen.png', typeof png === 'string' ? fs.readFileSync(png) : png),
    /** Gives two pictures in turn, one a screenshot, until `setFault` is called. */
    blink(pictures: [Buffer, Buffer]) {
      pictures.forEach((png, index) => set(`blink-${index}.png`, png));
      set('fault', 'blink\n');
    },
    /** Makes it a foldable with this panel lit: `LCD` is the outer one. */
    async fold(lit: 'LCD' | 'LCD-1') {
      set('black.png', await plainPng('#000000'));
      set('lit', lit);
      setPanels(['LCD', 'LCD-1'], lit);
    },
    /** How long a screenshot takes. */
    setLatency: (ms: number) => set('latency', `${ms / 1000}\n`),
    /** What goes wrong from now on; nothing clears it. */
    setFault: (fault?: SimulatorFault) => set('fault', `${fault ?? ''}\n`),
    boot: () => setBooted(true),
    shutDown: () => setBooted(false),
    launchApp: (app = APP) => setRunning(app, true),
    /** Ends an app without a trace, as a rebuild does. The picture stays as it is. */
    stopApp: (app = APP) => setRunning(app, false),
    crashApp(message = 'Fatal error: Index out of range', app = APP) {
      setRunning(app, false);
      const body = {
        exception: { type: 'EXC_BREAKPOINT', signal: 'SIGTRAP' },
        asi: { 'libswiftCore.dylib': [message] },
        faultingThread: 0,
        threads: [{ frames: [{ imageOffset: 1 }, { symbol: 'CartView.body.getter' }] }],
      };
      const folder = path.join(dir, 'Library/Logs/DiagnosticReports');
      fs.mkdirSync(folder, { recursive: true });
      const report = `${JSON.stringify({ bundleID: app })}\n${JSON.stringify(body, null, 2)}`;
      fs.writeFileSync(path.join(folder, `Shop-${Date.now()}.ips`), report);
    },
    reinstallApp() {
      fs.mkdirSync(path.join(dir, 'Shop.app'), { recursive: true });
      set('Shop.app/Shop', String(Date.now()));
    },
    /** The arguments of every call so far. */
    calls: () => lines('calls'),
    /** The processes of the calls that hung. */
    hungPids: () => lines('pids').flatMap((line) => line.split(' ').map(Number)),
    close: () => fs.rmSync(dir, { recursive: true, force: true }),
  };
  for (const name of ['calls', 'pids']) set(name, '');
  simulator.setScreen(await plainPng('#f1f5f9'));
  setPanels(['LCD'], 'LCD');
  simulator.setLatency(0);
  simulator.setFault();
  simulator.boot();
  simulator.reinstallApp();
  simulator.launchApp();
  return simulator;
}
