// Reads what Android says about its windows. Each version words it a little differently.
import type { DeviceSignals, Insets } from '../../../shared/signals.ts';

const PACKAGE = String.raw`[a-zA-Z]\w*(?:\.\w+)+`;
const DIALOG = new RegExp(`^Application (Error|Not Responding): (${PACKAGE})`);
const APP_WINDOW = new RegExp(`^(${PACKAGE})(?:/|$)`);
const ACTIVITY = new RegExp(
  String.raw`(?:mFocusedApp|ResumedActivity)[=:].{0,200}?ActivityRecord\{\w+ u\d+ (${PACKAGE})/`,
);
const BAR =
  /InsetsSource.{0,40}?[tT]ype=(?:ITYPE_)?(status|navigation)_?bars? m?frame=\[(\d+),(\d+)\]\[(\d+),(\d+)\].{0,80}?visible=(true|false)/gi;
const FLAG_SECURE = 0x2000;
/** 100 dp on the densest screens. Anything thicker is misread, and would mask the app. */
const MAX_BAR_PX = 400;

export type Windows = Pick<DeviceSignals, 'screen' | 'dialog' | 'bars' | 'activity'> & {
  front?: string;
};

/** Reads `dumpsys window`. */
export function parseWindows(dump: string): Windows {
  // The dump opens with a copy of the state at the last ANR, however long ago that was.
  const now = dump.replace(/WINDOW MANAGER LAST ANR[^]*?(?=WINDOW MANAGER POLICY STATE)/, '');
  const [, id, title = ''] = /mCurrentFocus=Window\{(\w+) (?:u\d+ )?([^}\n]*)/.exec(now) ?? [];
  const [, kind, app] = DIALOG.exec(title) ?? [];
  const asleep = /\bmAwake=false|\bmScreenOnFully=false/.test(now);
  return {
    front: app ?? APP_WINDOW.exec(title)?.[1] ?? resumedApp(now),
    activity: /^[\w.]+\/([\w.$]+)$/.exec(title)?.[1],
    dialog: app ? { kind: kind === 'Error' ? 'crash' : 'not_responding', app } : undefined,
    screen: asleep ? 'asleep' : id && isSecure(now, id) ? 'protected' : undefined,
    bars: barsOf(now),
  };
}

/** The app whose activity is on top, from `dumpsys window` or `dumpsys activity activities`. */
export const resumedApp = (dump: string): string | undefined => ACTIVITY.exec(dump)?.[1];

function isSecure(dump: string, id: string): boolean {
  const entry = dump.split(/^ *Window #\d+ /m).find((text) => text.startsWith(`Window{${id} `));
  const flags = /\sfl=(.*)/.exec(entry ?? '')?.[1] ?? '';
  // As names, or as one number: after `#` or `0x`, or from Android 16 bare.
  const hex = /^(?:#|0x)?([\da-f]+)\b/i.exec(flags)?.[1];
  return hex ? (parseInt(hex, 16) & FLAG_SECURE) !== 0 : /\bSECURE\b/.test(flags);
}

function barsOf(dump: string): Insets | undefined {
  const insets = { top: 0, right: 0, bottom: 0, left: 0 };
  const seen = new Set<string>();
  for (const [, bar = '', ...rest] of dump.matchAll(BAR)) {
    // Later entries repeat the bars for each window, and for other displays.
    if (seen.has(bar.toLowerCase())) continue;
    seen.add(bar.toLowerCase());
    const [left = 0, top = 0, right = 0, bottom = 0] = rest.map(Number);
    const [width, height] = [right - left, bottom - top];
    const thickness = Math.min(width, height);
    if (rest.at(-1) !== 'true' || thickness <= 0 || thickness > MAX_BAR_PX) continue;
    if (width > height) insets[top === 0 ? 'top' : 'bottom'] = height;
    else insets[left === 0 ? 'left' : 'right'] = width;
  }
  return seen.size > 0 ? insets : undefined;
}
