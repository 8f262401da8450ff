import { plain } from '../../../shared/text.ts';
import type { Problem } from '../target.ts';

export interface AdbDevice {
  serial: string;
  state: string;
  name: string;
  emulator: boolean;
}

/** A serial may hold spaces, and `no permissions` is followed by free text: only the state is sure. */
const ROW =
  /^(\S.*?)\s+(device|offline|unauthorized|authorizing|connecting|no permissions|detached|bootloader|host|recovery|sideload|rescue)(?=$|\s+(?:\w+:|\d|\()|;)(.*)$/;
const EMULATED =
  /\b(?:product|model|device):(?:sdk_|google_sdk|Android_SDK|generic|emu(?:lator|64)|vbox)/;

const FIXES: Record<string, string> = {
  unauthorized: 'Unlock it and accept the USB debugging prompt.',
  'no permissions': 'Add a udev rule for it, and your user to the plugdev group.',
  offline: 'Reconnect it, or run `adb reconnect offline`.',
};

/** Reads `adb devices -l`. */
export function parseDevices(output: string): AdbDevice[] {
  return output.split(/\r?\n/).flatMap((line) => {
    const [, serial, state, rest = ''] = ROW.exec(line.slice(0, 1000).trimEnd()) ?? [];
    if (!serial || !state) return [];
    const model = /\bmodel:(\S+)/.exec(rest)?.[1]?.replaceAll('_', ' ');
    const emulator = /^emulator-\d+$/.test(serial) || EMULATED.test(rest);
    return { serial, state, name: plain(model ?? serial, 80), emulator };
  });
}

/** Why a listed device cannot be captured, if it cannot. */
export function problemOf({ serial, state }: AdbDevice): Problem | undefined {
  if (state === 'device') return undefined;
  return {
    detail: `adb lists the Android device ${plain(serial, 80)} as "${state}".`,
    fix: FIXES[state] ?? 'Wait until it has started Android.',
  };
}
