import type { DeviceSignals } from '../../../shared/signals.ts';
import { comesBack } from '../comeback.ts';
import type { ProbeOptions } from '../target.ts';
import { crashSince, endOf, timeOfLastCrash } from './crash-log.ts';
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
  { baseline, editedAt }: ProbeOptions,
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
    const hasNoScreen = windows.dialog?.kind === 'crash' || (front && !isApp);
    // A crash handler keeps the app alive, and opens a page of its own.
    const isElsewhere = front === watched && windows.activity !== baseline?.activity;
    const crash = crashIn(log);
    const counts =
      crash !== undefined &&
      (hasNoScreen || (isElsewhere && (await isOfThisCode(shell, watched, log!, editedAt))));
    return !counts ? signals : { ...signals, gone: { app: watched, log: crash } };
  }
  if (await comesBack(() => isRunning(shell, watched), signal)) {
    return { ...signals, apps: [watched] };
  }
  return { ...signals, gone: { app: watched, log: crashIn((await shell(CRASH_LOG)) ?? log) } };
}

/** Whether the app's last crash came after the last edit and the last install, by the device's clock. */
async function isOfThisCode(shell: Shell, app: string, log: string, editedAt?: number) {
  const [clock, dump] = await Promise.all([
    shell("date '+%Y-%m-%d %H:%M:%S'"),
    shell(`dumpsys package ${app}`),
  ]);
  const read = (time = '') => Date.parse(`${time.trim().replace(' ', 'T')}Z`);
  // The log has no year.
  const crashedAt = read(`${clock?.slice(0, 4)}-${timeOfLastCrash(log, app)}`);
  const installedAt = read(/\blastUpdateTime=(.*)/.exec(dump ?? '')?.[1]);
  const ago = read(clock) - crashedAt;
  return editedAt !== undefined && ago <= Date.now() - editedAt && !(installedAt > crashedAt);
}

/** Only a plain "no such process" is a no: a cut connection also gives empty output. */
const isRunning = async (shell: Shell, app: string): Promise<boolean> =>
  (await shell(`pidof ${app} || echo none`))?.trim() !== 'none';
