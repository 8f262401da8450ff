import { useMutation } from '@tanstack/react-query';
import { ArrowLeftRight, GitCompareArrows } from 'lucide-react';
import { useState } from 'react';
import type { CheckedView } from '../../shared/check.ts';
import type { CheckEntry } from '../../shared/history.ts';
import { forUser } from '../../shared/user-wording.ts';
import { useCommand } from '../state/use-command.ts';
import type { Fact } from '../inspector/details.ts';
import { hasAgent } from '../review/maker.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { formatShare } from '../ui/format.ts';
import { CompareDialog } from './compare-dialog.tsx';
import { swapSides } from './compare-actions.ts';

interface Props {
  entry: CheckEntry;
  view?: CheckedView;
  /** Whether this is the view that gave the check its verdict. */
  decided?: boolean;
}

/** What a check found, in a sentence, with whatever qualifies that. */
export function Summary({ entry, view, decided = true }: Props) {
  const { expected, verdict, settled, warnings, target } = entry.check;
  const said = decided || !view ? entry.check : view;
  const [comparing, setComparing] = useState(false);
  const swap = useMutation({ mutationFn: () => swapSides(entry) });
  const swaps = entry.source === 'compare';
  const hasOthers = target !== null && view !== undefined && !swaps;
  useCommand('compareWith', () => setComparing(true), hasOthers);
  useCommand('swap', () => swap.mutate(), swaps && !swap.isPending);

  return (
    <div className="lead">
      <p className="reason selectable">{hasAgent(entry) ? forUser(said) : said.reason}</p>
      {expected && (
        <Callout tone="plain">
          {verdict === 'NO_CHANGE'
            ? 'The agent expected no change'
            : 'The agent kept this on purpose'}
          : {expected}
        </Callout>
      )}
      {/* A check that has warnings says this among them. */}
      {!settled && view && warnings.length === 0 && (
        <Callout tone="warn">The screen was still moving when it was captured.</Callout>
      )}
      {warnings.map((warning) => (
        <Callout key={warning} tone="warn">
          {warning}
        </Callout>
      ))}
      <div className="buttons">
        {hasOthers && (
          <Button icon={GitCompareArrows} command="compareWith" onClick={() => setComparing(true)}>
            Compare with another
          </Button>
        )}
        {swaps && (
          <Button
            icon={ArrowLeftRight}
            command="swap"
            busy={swap.isPending}
            onClick={() => swap.mutate()}
          >
            Swap before and after
          </Button>
        )}
      </div>
      {comparing && view && (
        <CompareDialog entry={entry} view={view} onClose={() => setComparing(false)} />
      )}
    </div>
  );
}

const SOURCES = {
  agent: 'The agent',
  finish: 'Glance, at the finish',
  manual: 'You',
  compare: 'You',
};

export function factsOf({ check, source }: CheckEntry, view?: CheckedView): Fact[] {
  const { target, views, changed_ratio } = check;
  const sizes = [view?.before_size, view?.after_size].flatMap((size) =>
    size ? `${size.width} × ${size.height}` : [],
  );
  const device = target && [...new Set([target.name, target.device_id])].join('\n');
  const decided = !views || view === views[0];
  return [
    ['Target', target?.platform === 'web' ? (view?.url ?? target.device_id) : device],
    ['Size', [...new Set(sizes)].join(' → ')],
    ['Changed', decided && view?.before_png && `${formatShare(changed_ratio)} of pixels`],
    ['Asked by', SOURCES[source]],
  ];
}
