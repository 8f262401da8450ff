import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GlanceError } from '../../shared/errors.ts';
import { plainPng } from '../../testing/pixels.ts';
import { crashSince, endOf } from './android/crash-log.ts';
import { parseDevices } from './android/devices.ts';
import { parseWindows } from './android/dumpsys.ts';
import { activeDisplay, parseRawFrame } from './android/screencap.ts';
import { findAnnouncement } from './announcements.ts';
import { parseReport } from './ios/crash-reports.ts';
import { parseRunningApps, parseSimulators, UDID } from './ios/simctl.ts';
import { isLoopback } from './loopback.ts';
import { extractPng } from './png.ts';
import { parseAddress } from './web/address.ts';
import { DEV_SERVERS, readNews } from './web/dev-servers.ts';

const DEVICES = `* daemon not running; starting now at tcp:5037
* daemon started successfully
List of devices attached
emulator-5554          device product:sdk_gphone64_arm64 model:sdk_gphone64_arm64 device:emu64a transport_id:1\r
adb-R58M (2)._adb-tls-connect._tcp device product:a52 model:SM_A525F device:a52q transport_id:2
0123456789ABCDEF       no permissions (user in plugdev group; are your udev rules wrong?); see [the docs] usb:1-2
(no serial number)     unauthorized usb:1-4 transport_id:4
38111FDJG00A2K         device 2-1 product:husky model:Pixel_8_Pro device:husky transport_id:5
10.0.2.2:5555          offline
`;
const OLD_WINDOWS = `WINDOW MANAGER LAST ANR (dumpsys window lastanr)
  mCurrentFocus=Window{1 u0 Application Not Responding: com.old.app}
WINDOW MANAGER POLICY STATE (dumpsys window policy)
    mAwake=true
  InsetsSource type=ITYPE_STATUS_BAR frame=[0,0][2400,63] visible=true
  InsetsSource type=ITYPE_NAVIGATION_BAR frame=[2274,0][2400,1080] visible=true
  Window #2 Window{77 u10 com.other/com.other.Main}:
    mAttrs=WM.LayoutParams{(0,0)(fillxfill) ty=1 fl=#1810100}
  Window #1 Window{4412ce20 u10 com.shop}:
    mAttrs=WM.LayoutParams{(0,0)(fillxfill) ty=1 fl=#1812100}
  mCurrentFocus=Window{4412ce20 u10 com.shop}
`;
const NATIVE_CRASH = `--------- beginning of crash
03-14 09:26:53.589  4321  4321 F libc    : Fatal signal 11 (SIGSEGV), code 1 in tid 4321 (com.shop)
03-14 09:26:53.701  4400  4400 F DEBUG   : Build fingerprint: 'google/sdk'
03-14 09:26:53.701  4400  4400 F DEBUG   : pid: 4321, tid: 4321, name: com.shop  >>> com.shop <<<
03-14 09:26:53.702  4400  4400 F DEBUG   : Cause: null pointer dereference
`;
const SIMULATORS = JSON.stringify({
  devices: {
    'com.apple.CoreSimulator.SimRuntime.iOS-9-3': [
      { udid: '5A1C3F0E-7B2D-4E8A-9C61-0D4F8B7A2E13', name: 'Old', state: 'Booted' },
    ],
    'com.apple.CoreSimulator.SimRuntime.iOS-27-0': [
      { udid: '6A1C3F0E-7B2D-4E8A-9C61-0D4F8B7A2E13', name: 'Off', state: 'Shutdown' },
      { udid: '7A1C3F0E-7B2D-4E8A-9C61-0D4F8B7A2E13', name: 'New\nphone', state: 'Booted' },
    ],
  },
});

describe('known output', () => {
  test('adb devices: serials with spaces, states of two words, and notices', () => {
    expect(parseDevices(DEVICES).map(Object.values)).toEqual([
      ['emulator-5554', 'device', 'sdk gphone64 arm64', true],
      ['adb-R58M (2)._adb-tls-connect._tcp', 'device', 'SM A525F', false],
      ['0123456789ABCDEF', 'no permissions', '0123456789ABCDEF', false],
      ['(no serial number)', 'unauthorized', '(no serial number)', false],
      ['38111FDJG00A2K', 'device', 'Pixel 8 Pro', false],
      ['10.0.2.2:5555', 'offline', '10.0.2.2:5555', false],
    ]);
  });

  test.for([
    ['81812100', 'protected'],
    ['0x00002000', 'protected'],
    ['DIM_BEHIND SECURE', 'protected'],
    ['81810100', undefined],
    ['ALT_FOCUSABLE_IM DIM_BEHIND', undefined],
  ])('dumpsys window: the flags %s', ([flags, screen]) => {
    expect(parseWindows(OLD_WINDOWS.replace('#1812100', flags!)).screen).toBe(screen);
  });

  test('dumpsys window: an older wording in landscape, after an old ANR', () => {
    expect(parseWindows(OLD_WINDOWS)).toEqual({
      front: 'com.shop',
      screen: 'protected',
      bars: { top: 63, right: 126, bottom: 0, left: 0 },
    });
  });

  test('dumpsys window: the activity stands in for a missing focus', () => {
    const dump = 'mCurrentFocus=null\nmFocusedApp=ActivityRecord{8d u0 com.shop/.Main t4}';
    expect(parseWindows(dump)).toEqual({ front: 'com.shop' });
  });

  test("logcat: a native crash is the named app's, and only until a baseline has seen it", () => {
    expect(crashSince(NATIVE_CRASH, '', 'com.shop')).toMatch(
      /^Fatal signal 11.*\nCause: null pointer/,
    );
    expect(crashSince(NATIVE_CRASH, '', 'com.sho')).toBeUndefined();
    expect(crashSince(NATIVE_CRASH, endOf(NATIVE_CRASH), 'com.shop')).toBeUndefined();
  });

  test('simctl list: booted devices of the newest runtime first, after a notice', () => {
    const names = parseSimulators(`Install Started\n${SIMULATORS}`).map(({ info }) => info.name);
    expect(names).toEqual(['New phone', 'Old']);
  });
});

describe('fuzzing', () => {
  const check = (property: fc.IProperty<unknown>) =>
    fc.assert(property, { seed: 7, numRuns: 1000 });
  const junk = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 8 }),
    fc.constantFrom('\n', ' ', '{', '"', ':', '9'),
  );
  /** The sample with stretches cut out, replaced or doubled. */
  const damaged = (sample: string) =>
    fc
      .array(fc.tuple(fc.nat(sample.length), fc.integer({ min: -20, max: 20 }), junk), {
        maxLength: 6,
      })
      .map((edits) =>
        edits.reduce(
          (text, [at, length, piece]) => text.slice(0, at) + piece + text.slice(at + length),
          sample,
        ),
      );
  const orRefusal = <T>(parse: () => T): T | undefined => {
    try {
      return parse();
    } catch (error) {
      expect(error).toBeInstanceOf(GlanceError);
    }
  };
  const warning = fc.constantFrom('', '[Warning] Multiple displays were found.\nSee "dumpsys".\n');
  const frames = fc
    .record({
      width: fc.integer({ min: 1, max: 12 }),
      height: fc.integer({ min: 2, max: 12 }),
      format: fc.constantFrom(1, 2, 3),
      colourSpace: fc.constantFrom([], [0], [1]),
      fill: fc.uint8Array({ minLength: 1 }),
      warning,
    })
    .map(({ width, height, format, colourSpace, fill, warning }) => {
      const raw = { width, height, channels: format === 3 ? 3 : 4 };
      const pixels = Buffer.alloc(width * height * raw.channels, fill);
      const header = Buffer.from(Uint32Array.of(width, height, format, ...colourSpace).buffer);
      const output = Buffer.concat([Buffer.from(warning), header, pixels]);
      const bytes = Buffer.from(
        pixels.map((value, at) => (format === 2 && at % 4 === 3 ? 255 : value)),
      );
      return { output, shot: { raw, bytes } };
    });

  test('any raw frame is read back, whatever its header and warning', () => {
    check(
      fc.property(frames, ({ output, shot }) => void expect(parseRawFrame(output)).toEqual(shot)),
    );
  });

  test('a damaged raw frame is refused, or has as many bytes as it says', () => {
    const outcomes = new Set<string>();
    check(
      fc.property(frames, fc.nat(90), fc.nat(255), fc.nat(4), ({ output }, at, value, cut) => {
        output[at] = value;
        const frame = parseRawFrame(output.subarray(0, output.length - cut));
        outcomes.add(typeof frame === 'object' ? 'read' : 'refused');
        if (typeof frame !== 'object') return;
        const { width, height, channels } = frame.raw!;
        expect(frame.bytes.length).toBe(width * height * channels);
      }),
    );
    expect([...outcomes].sort()).toEqual(['read', 'refused']);
  });

  test('a PNG is found in any text, and never when it is cut short', async () => {
    const png = await plainPng('#2563eb', 8, 8);
    check(
      fc.property(fc.string(), fc.string(), fc.nat(png.length - 1), (before, after, cut) => {
        expect(extractPng(Buffer.concat([Buffer.from(before), png, Buffer.from(after)]))).toEqual(
          png,
        );
        expect(
          extractPng(Buffer.concat([Buffer.from(before), png.subarray(0, cut)])),
        ).toBeUndefined();
      }),
    );
  });

  test('adb output gives only printable names, shell-safe apps and sane bars', () => {
    check(
      fc.property(
        damaged(DEVICES),
        damaged(OLD_WINDOWS),
        damaged(NATIVE_CRASH),
        (devices, dump, log) => {
          for (const { name } of parseDevices(devices)) expect(name).not.toMatch(/\p{Cc}/u);
          const { front = 'a.b', bars = {} } = parseWindows(dump);
          expect(front).toMatch(/^[\w.]+$/);
          for (const inset of Object.values<number>(bars))
            expect(inset).toSatisfy((px: number) => px >= 0 && px < 500);
          expect(crashSince(log, endOf(log), 'com.shop')).toBeUndefined();
        },
      ),
    );
  });

  test('a display id is only ever digits', () => {
    const dump = "DisplayViewport{valid=true, isActive=true, uniqueId='local:4619827551948147201'}";
    expect(activeDisplay(dump)).toBe('4619827551948147201');
    check(fc.property(damaged(dump), (text) => /^\d+$/.test(activeDisplay(text) ?? '0')));
  });

  test('simctl output gives real ids or a plain refusal', () => {
    const jobs =
      '501\t0\tcom.apple.SpringBoard\n19967\t0\tUIKitApplication:com.shop[183a][rb-legacy]\n';
    const report = '{"bundleID":"com.shop"}\n{"exception":{"type":"EXC_CRASH"},"threads":[{}]}';
    expect(parseRunningApps(jobs)).toEqual(['com.shop']);
    expect(parseReport(report, 'com.shop')).toContain('EXC_CRASH');
    check(
      fc.property(damaged(SIMULATORS), damaged(jobs), damaged(report), (list, launchctl, ips) => {
        for (const { info } of orRefusal(() => parseSimulators(list)) ?? [])
          expect(info.device_id).toMatch(UDID);
        for (const app of orRefusal(() => parseRunningApps(launchctl)) ?? [])
          expect(app).toMatch(/^[\w.-]+$/);
        expect(parseReport(ips, 'com.other')).toBeUndefined();
      }),
    );
  });

  test('terminal output only ever announces this machine', () => {
    const sample = '  ➜  Local:   http://localhost:5173/app/\nServer running at http://[::]:80';
    expect(findAnnouncement(sample)?.url).toBe('http://localhost:5173/app/');
    check(
      fc.property(damaged(sample), (output) => {
        const url = findAnnouncement(output)?.url;
        return url === undefined || isLoopback(new URL(url).hostname);
      }),
    );
  });

  test('an id is a web address or is refused, and any socket message can be read', () => {
    expect(parseAddress('http://localhost:5173/a?b#c')?.href).toBe('http://localhost:5173/a?b#c');
    expect(readNews('{"type":"update"}', DEV_SERVERS)).toBe('built');
    check(
      fc.property(
        damaged('http://localhost:5173/a?b#c'),
        fc.oneof(fc.json(), damaged('{"type":"update"}')),
        (id, message) => {
          expect(orRefusal(() => parseAddress(id))?.protocol ?? 'http:').toMatch(
            /^(https?|file):$/,
          );
          expect(['built', undefined]).toContain(readNews(message, DEV_SERVERS));
        },
      ),
    );
  });
});
