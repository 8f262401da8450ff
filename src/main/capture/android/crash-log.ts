// Reads `logcat -b crash`, which keeps the crashes of every app since the device started.

const MAX_LINES = 8;
const PREFIX = /^\d\d-\d\d [\d:.]+ +\d+ +\d+ [A-Z] [^:]*: ?/;
const CRASH_START = /^FATAL EXCEPTION|^Fatal signal \d+/;
/** What is worth reading in the long report of a native crash. */
const NATIVE_GIST = /^(?:Fatal signal|Abort message|Cause|\s*#\d+ pc)/;

/** The log's last entry, which has a time and a pid and so tells where later ones begin. */
export const endOf = (log: string): string => entries(log).at(-1) ?? '';

/** The first lines of the app's latest crash after the entry `since`. */
export function crashSince(log: string, since: string, app: string): string | undefined {
  const all = entries(log);
  const crashes: string[][] = [];
  for (const entry of all.slice(all.lastIndexOf(since) + 1)) {
    const line = entry.replace(PREFIX, '');
    if (CRASH_START.test(line)) crashes.push([]);
    crashes.at(-1)?.push(line);
  }
  const names = (line: string) =>
    line.startsWith(`Process: ${app},`) || line.includes(`>>> ${app} <<<`);
  const crash = crashes.findLast((lines) => lines.some(names));
  const gist = crash?.[0]?.startsWith('Fatal signal')
    ? crash.filter((line) => NATIVE_GIST.test(line))
    : crash?.slice(1).filter((line) => !names(line));
  return gist?.slice(0, MAX_LINES).join('\n');
}

/** When the app last threw what nothing caught, as in `03-14 09:26:53.589`. */
export const timeOfLastCrash = (log: string, app: string): string | undefined =>
  entries(log)
    .findLast((entry) => entry.includes(`Process: ${app},`))
    ?.slice(0, 18);

const entries = (log: string): string[] =>
  log
    .split(/\r?\n/)
    .map((line) => line.slice(0, 400))
    .filter((line) => PREFIX.test(line));
