// Which of a check's views are worth a place in its picture.
import { isFault } from '../../../../../shared/verdicts.ts';
import type { Judgement } from '../../../../judge/types.ts';

/** Beyond this many, each view is too small to read. The check's text lists them all. */
const MOST_VIEWS = 3;
/** A PASS has few pixels, and a view with more changes than this needs them all. */
const MOST_CHANGES_TO_SHARE = 3;

/** The view that decided, and then those that show something which no earlier one does. */
export function chooseViews<View extends { judgement: Judgement }>(views: View[]): View[] {
  const [deciding, ...others] = views;
  if (!deciding) return [];
  const chosen = [deciding];
  const shown = new Set(findingKeysOf(deciding.judgement));
  if (deciding.judgement.verdict === 'PASS' && shown.size > MOST_CHANGES_TO_SHARE) return chosen;
  for (const view of others) {
    // Beside a fault, a view that is fine would only distract.
    if (isFault(deciding.judgement.verdict) && !isFault(view.judgement.verdict)) continue;
    const unshown = findingKeysOf(view.judgement).filter((item) => !shown.has(item));
    if (unshown.length === 0) continue;
    for (const item of unshown) shown.add(item);
    chosen.push(view);
  }
  return chosen.slice(0, MOST_VIEWS);
}

/** What a view shows, in terms that are the same at any width, in any theme and on any page. */
function findingKeysOf({ verdict, reason, changes, defects, error_text }: Judgement): string[] {
  const brought = defects
    .filter((defect) => defect.new)
    .map(({ kind, selector }) => `${kind} ${selector}`);
  if (verdict === 'BROKEN') return brought;
  if (isFault(verdict)) return [`${verdict} ${error_text ?? reason}`];
  // What follows from a change differs from view to view, and tells nothing new.
  const causes = changes.filter(({ kind }) => kind !== 'moved');
  const changed = (causes.length > 0 ? causes : changes).map((change) =>
    JSON.stringify([change.kind, change.text_before, change.text_after, change.colour_after]),
  );
  return [...brought, ...changed];
}
