import { useMutation } from '@tanstack/react-query';
import { ArrowLeftRight, EyeOff, GitCompareArrows } from 'lucide-react';
import { useState } from 'react';
import { count } from '../../shared/text.ts';
import type { Fact } from '../inspector/facts.tsx';
import { openPage } from '../state/ui.ts';
import { useCommand } from '../state/use-command.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { formatShare } from '../ui/format.ts';
import { isDeciding } from '../work/findings.ts';
import type { Shot } from '../work/parts.ts';
import { usePage } from '../work/work.ts';
import { swapSides } from './compare-actions.ts';
import { CompareDialog } from './compare-dialog.tsx';

/** Whatever qualifies a check, and the other ways to compare its pictures. */
export function Remarks({ shot: { entry, view }, ignored }: { shot: Shot; ignored: number }) {
  const { moment } = usePage();
  const { expected, verdict, settled, target, defects = [] } = entry.check;
  // A defect that is only a warning is in the list above already.
  const warnings = entry.check.warnings.filter(
    (warning) => !defects.some((defect) => defect.new && warning.includes(defect.text)),
  );
  const [comparing, setComparing] = useState(false);
  const swap = useMutation({ mutationFn: () => swapSides(entry) });
  const swaps = entry.source === 'compare';
  const hasOthers = target !== null && !swaps;
  useCommand('compareWith', () => setComparing(true), hasOthers);
  useCommand('swap', () => swap.mutate(), swaps && !swap.isPending);

  return (
    <div className="lead remarks">
      {expected && (moment || verdict !== 'NO_CHANGE') && (
        <Callout tone="plain">
          {verdict === 'NO_CHANGE'
            ? 'The agent expected no change'
            : 'The agent kept this on purpose'}
          : {expected}
        </Callout>
      )}
      {/* A check that has warnings says this among them. */}
      {!settled && entry.check.warnings.length === 0 && (
        <Callout tone="warn">The screen was still moving when it was captured.</Callout>
      )}
      {warnings.map((warning) => (
        <Callout key={warning} tone="warn">
          {warning}
        </Callout>
      ))}
      <div className="buttons">
        {ignored > 0 && (
          <Button icon={EyeOff} onClick={() => openPage('ignored')}>
            {count(ignored, 'box', 'boxes')} ignored here
          </Button>
        )}
        {hasOthers && moment && (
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
      {comparing && <CompareDialog entry={entry} view={view} onClose={() => setComparing(false)} />}
    </div>
  );
}

const SOURCES = {
  agent: 'The agent',
  finish: 'Glance, at the finish',
  manual: 'You',
  compare: 'You',
};

export function factsOf(shot: Shot): Fact[] {
  const { entry, first, view } = shot;
  const { target, changed_ratio } = entry.check;
  const sizes = [view.before_size, view.after_size].flatMap((size) =>
    size ? `${size.width} × ${size.height}` : [],
  );
  const device = target && [...new Set([target.name, target.device_id])].join('\n');
  const isMeasured = isDeciding(shot) && first === entry && view.before_png;
  return [
    ['Target', target?.platform === 'web' ? (view.url ?? target.device_id) : device],
    ['Size', [...new Set(sizes)].join(' → ')],
    ['Changed', isMeasured && `${formatShare(changed_ratio)} of pixels`],
    ['Asked by', SOURCES[entry.source]],
  ];
}
