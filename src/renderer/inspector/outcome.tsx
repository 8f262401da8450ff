import { ArrowLeft, ArrowRight } from 'lucide-react';
import type { Entry } from '../../shared/history.ts';
import { forUser } from '../../shared/user-wording.ts';
import { openItem } from '../review/reading.ts';
import { showMoment } from '../state/ui.ts';
import { Button } from '../ui/button.tsx';
import { formatTime } from '../ui/format.ts';
import { Badge, statusOf } from '../ui/status.tsx';
import { usePage, type Page } from '../work/work.ts';

/** How the turn or the moment came out, as far as the lists below do not say so. */
export function Outcome() {
  const page = usePage();
  const { id, turn, summary, moment, entries } = page;
  const [whole = '', own = ''] = [ofTurn(page), ofPart(page)];
  // The turn's sentence may be the view's, after the steps that led there.
  const sentences = [whole, whole.includes(own) ? '' : own].filter(Boolean);
  const fix = moment ? moment.mended?.by : summary?.fix;
  const showFix = () =>
    entries.some((entry) => entry.id === fix) ? showMoment(fix!) : openItem(fix!);
  return (
    <>
      {turn && moment && (
        <div className="moment">
          <Button look="quiet" icon={ArrowLeft} command="openTurn" onClick={() => showMoment(id)}>
            Result
          </Button>
          <span className="grow" />
          <time className="muted">{formatTime(moment.created_at)}</time>
          <Badge {...statusOf(moment)} />
        </div>
      )}
      {(sentences.length > 0 || fix) && (
        <section className="lead" aria-label="Outcome">
          {sentences.map((sentence) => (
            <p key={sentence} className="reason selectable">
              {sentence}
            </p>
          ))}
          {fix && (
            <div className="buttons">
              <Button icon={ArrowRight} onClick={showFix}>
                {moment ? 'See what came after' : 'See the fix'}
              </Button>
            </div>
          )}
        </section>
      )}
    </>
  );
}

function ofTurn({ summary, moment, part }: Page): string | undefined {
  if (moment || !summary) return undefined;
  const isListed =
    part?.kind === 'view'
      ? part.findings.some(({ kind }) => kind === 'defect' || summary.outcome === 'passed')
      : part && (part.entry.measurement.warnings.length > 0 || summary.outcome === 'passed');
  return isListed && ['passed', 'failing'].includes(summary.outcome) ? undefined : summary.summary;
}

function ofPart({ part, moment, summary, hasAgent }: Page): string | undefined {
  if (!part) return moment && sentenceOf(moment);
  if (part.kind === 'media') return undefined;
  const { view, findings } = part;
  const isListed = findings.some(({ kind }) => view.verdict === 'PASS' || kind === 'defect');
  // The turn has already said why an unchanged screen passed or failed.
  const isTold = !moment && view.verdict === 'NO_CHANGE' && summary?.outcome !== 'working';
  if (isTold || (isListed && view.verdict !== 'NO_BASELINE')) return undefined;
  return hasAgent ? forUser(view) : view.reason;
}

const sentenceOf = (entry: Entry) =>
  entry.kind === 'media' ? undefined : forUser(entry.kind === 'check' ? entry.check : entry);
