const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const preciseClock = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });
const day = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });

// Times are absolute: "2 minutes ago" would need a timer, and an idle window runs none.
export const formatTime = (at: number): string => clock.format(at);
const formatPreciseTime = (at: number): string => preciseClock.format(at);
export const formatDay = (at: number): string => day.format(at);
export const isToday = (at: number): boolean =>
  new Date(at).toDateString() === new Date().toDateString();
export const formatMoment = (at: number): string => `${formatDay(at)}, ${formatPreciseTime(at)}`;

export function formatShare(share: number): string {
  if (share > 0 && share < 0.0001) return '< 0.01%';
  return `${Number((share * 100).toFixed(share < 0.01 ? 2 : share < 0.1 ? 1 : 0))}%`;
}

export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), 3);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${['B', 'KB', 'MB', 'GB'][power]}`;
}

/** A place in a clip, such as `1:04.5`. */
export function formatPosition(seconds: number): string {
  const tenths = Math.round(seconds * 10);
  const rest = (tenths % 600) / 10;
  return `${Math.floor(tenths / 600)}:${rest < 10 ? '0' : ''}${rest}`;
}
