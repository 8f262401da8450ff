// Defects as a person meets them: in few words, and perhaps overruled.
import type { Check, Defect } from './check.ts';
import type { IgnoredDefect } from './history.ts';
import { forUser } from './user-wording.ts';
import { isFault } from './verdicts.ts';

type Known = IgnoredDefect['defect'];

export const gistOf = ({ gist, text }: Known): string => gist ?? text;

/**
 * Whether the user's ruling on one defect holds for another, as at another width or in another row.
 */
function isSameDefect(known: Known, other: Known): boolean {
  // A request's numbers are its address and its status. Those of the rest are sizes and places.
  const blur = (text: string | null) =>
    known.kind === 'failed_request' ? text : text?.replace(/\d+/g, '0');
  return (
    known.kind === other.kind &&
    blur(known.selector) === blur(other.selector) &&
    blur(gistOf(known)) === blur(known.gist ? gistOf(other) : other.text)
  );
}

export const isIgnored = (found: Known, ignored: IgnoredDefect[] = []): boolean =>
  ignored.some(({ defect }) => isSameDefect(defect, found));

/** The defects that made a check's views BROKEN. */
function faultsOf({ defects = [], views = [] }: Check): Defect[] {
  return views.flatMap(({ key, verdict }) => {
    const own = verdict === 'BROKEN' ? defects.filter(({ view }) => view === key) : [];
    return own.some((defect) => defect.new) ? own.filter((defect) => defect.new) : own;
  });
}

/** Whether nothing is wrong with a check but what the user has said is no defect. */
export function isOverruled(check: Check, ignored: IgnoredDefect[]): boolean {
  const faults = faultsOf(check);

  const isExplained = ({ key }: { key: string }) => faults.some(({ view }) => view === key);
  return (
    faults.length > 0 &&
    faults.every((fault) => isIgnored(fault, ignored)) &&
    check.views!.filter(({ verdict }) => isFault(verdict)).every(isExplained)
  );
}

/** What a check found, with each defect once and without its selector. */
export function gistOfCheck(check: Check): string {
  const faults = check.verdict === 'BROKEN' ? faultsOf(check) : [];
  return [...new Set(faults.map(gistOf))].join(' ') || forUser(check);
}
