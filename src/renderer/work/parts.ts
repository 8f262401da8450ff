// The things that a page can show one at a time: views of the screen, and renders.
import type { CheckEntry, Entry, MediaEntry } from '../../shared/history.ts';
import { latestRenders, standingFailures } from '../../shared/outcome.ts';
import { isFault } from '../../shared/verdicts.ts';
import { netViews, viewsOf, type NetView } from '../../shared/views.ts';
import { findingsAcross, findingsOf, type Look, type ViewFinding } from './findings.ts';

/** `entry` has its after picture, and `first` its before. */
export interface Shot extends Look {
  kind: 'view';
  key: string;
  first: CheckEntry;
  findings: ViewFinding[];
}

export type Part = Shot | { kind: 'media'; key: string; entry: MediaEntry };

export function partsOfEntry(entry: Entry): Part[] {
  if (entry.kind === 'notice') return [];
  if (entry.kind === 'media') return [{ kind: 'media', key: entry.id, entry }];
  return viewsOf(entry).map((view) => {
    const findings = findingsOf({ entry, view });
    return { kind: 'view', key: view.key, entry, first: entry, view, findings };
  });
}

/** What a turn's entries came to, the worst first. If nothing changed, what it last looked at. */
export function partsOfResult(entries: Entry[]): Part[] {
  const changed = netViews(entries).map((net) => netShot(net, entries));
  // A view can fail and look as it did.
  const failing = standingFailures(entries)
    .flatMap((entry) => partsOfEntry(entry).filter((part, at) => at === 0 || isFaulty(part)))
    .filter(({ key }) => !changed.some((shot) => shot.key === key));
  const parts = [...failing, ...changed, ...latestRenders(entries).flatMap(partsOfEntry)];
  const once = [...new Map(parts.map((part) => [part.key, part])).values()];
  if (once.length > 0) return once.sort((a, b) => rankOf(a) - rankOf(b));
  return entries.map(partsOfEntry).findLast(({ length }) => length > 0) ?? [];
}

function netShot({ view, first, last }: NetView, entries: Entry[]): Shot {
  const looks = entries.flatMap((entry) =>
    entry.kind === 'check'
      ? viewsOf(entry).flatMap((own) => (own.key === view.key ? { entry, view: own } : []))
      : [],
  );
  // A failure leaves the baseline where it was, so the look after it tells its changes again.
  const told = looks.filter(
    (look) =>
      look.view.verdict === 'PASS' || (look.entry === last && look.view.verdict !== 'NO_CHANGE'),
  );
  return { kind: 'view', key: view.key, view, first, entry: last, findings: findingsAcross(told) };
}

const isFaulty = (part: Part): boolean =>
  part.kind === 'view' ? isFault(part.view.verdict) : part.entry.measurement.warnings.length > 0;

function rankOf(part: Part): number {
  if (isFaulty(part)) return 0;
  return part.kind === 'view' && part.view.verdict === 'NO_BASELINE' ? 2 : 1;
}
