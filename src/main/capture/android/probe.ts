import type { DeviceSignals } from '../../../shared/signals.ts';
import { comesBack } from '../comeback.ts';
import { crashSince, endOf } from './crash-log.ts';
import { parseWindows, resumedApp } from './dumpsys.ts';

/** Runs a command on the device. A failure gives nothing, which never counts as evidence. */
export type Shell = (command: string) => Promise<string | undefined>;

const CRASH_LOG = 'logcat -b crash -d -v threadtime -t 2000';
const HOME =
  'cmd package resolve-activity --brief -a android.intent.action.MAIN -c android.intent.category.HOME';
/** Android's own screens, and the common launchers for a device too old to name its own. */
const NO_APP = /^com\.android\.systemui$|\.permissioncontroller$|launcher\d?$|^com\.miui\.home$/;

/** Which app is in front, and whether the one that was at the baseline still runs. */
export async function probeAndroid(
  shell: Shell,
  baseline: DeviceSignals | undefined,
  signal: AbortSignal,
): Promise<DeviceSignals> {
  // The name goes into the device's shell.
  const watched = baseline?.apps.find((app) => /^[\w.]+$/.test(app));
  const [dump, log, home, running] = await Promise.all([
    shell('dumpsys window'),
    shell(CRASH_LOG),
    shell(HOME),
    watched === undefined || isRunning(shell, watched),
  ]);
  const { front: focused, ...windows } = parseWindows(dump ?? '');
  const front = focused ?? (dump && resumedApp((await shell('dumpsys activity activities')) ?? ''));
  const isApp = front && !NO_APP.test(front) && !home?.includes(`\n${front}/`);
  const signals: DeviceSignals = {
    ...windows,
    apps: isApp ? [front] : [],
    marker: log === undefined ? undefined : endOf(log),
  };
  if (watched === undefined) return signals;

  const crashIn = (text: string | undefined) =>
    baseline?.marker === undefined ? undefined : crashSince(text ?? '', baseline.marker, watched);
  if (running) {
    // Android restarts a crashed app's services, so it can have a process and no screen.
    const crash = windows.dialog?.kind === 'crash' || (front && !isApp) ? crashIn(log) : undefined;
    return crash === undefined ? signals : { ...signals, gone: { app: watched, log: crash } };
  }
  if (await comesBack(() => isRunning(shell, watched), signal)) {
    return { ...signals, apps: [watched] };
  }
  return { ...signals, gone: { app: watched, log: crashIn((await shell(CRASH_LOG)) ?? log) } };
}

/** Only a plain "no such process" is a no: a cut connection also gives empty output. */
const isRunning = async (shell: Shell, app: string): Promise<boolean> =>
  (await shell(`pidof ${app} || echo none`))?.trim() !== 'none';
