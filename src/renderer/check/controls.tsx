import { CircleCheck, CircleDot, CircleX } from 'lucide-react';
import type { TriedControl } from '../../shared/check.ts';
import { isControlFault, type Effect } from '../../shared/controls.ts';
import { CONTROL_LABELS } from '../../shared/labels.ts';
import { showMoment, showPart } from '../state/ui.ts';
import { Section } from '../ui/section.tsx';
import { usePage } from '../work/work.ts';

/** The controls that Glance clicked by itself, each as it last behaved, faults first. */
export function Controls() {
  const { entries, moment, parts } = usePage();
  const tries = (moment ? [moment] : entries).flatMap((entry) =>
    entry.kind === 'check' ? (entry.check.controls ?? []).map((one) => ({ entry, ...one })) : [],
  );
  const latest = new Map(tries.map((one) => [JSON.stringify([one.view, one.steps]), one]));
  if (latest.size === 0) return null;
  const isFaulty = ({ outcome }: TriedControl) => Number(isControlFault(outcome));
  return (
    <Section title="Controls tried">
      <ul className="items">
        {[...latest]
          .sort(([, a], [, b]) => isFaulty(b) - isFaulty(a))
          .map(([key, control]) => {
            const { entry, name, outcome, before, after, shown_in: view = control.view } = control;
            const [Icon, tone] = signOf(control);
            const isAtHand = parts.some((part) => part.key === view && part.entry === entry);
            return (
              <li key={key} data-tone={tone}>
                <button
                  className="item"
                  onClick={() => (isAtHand ? showPart(view) : showMoment(entry.id, view))}
                >
                  <Icon className="toned" />
                  <span className="grow control">
                    <span>
                      <strong>{name}</strong> {describe(after)}
                    </span>
                    {before && outcome !== 'same' && (
                      <span className="muted">Before: {describe(before)}</span>
                    )}
                  </span>
                  <span className="toned">{CONTROL_LABELS[outcome]}</span>
                </button>
              </li>
            );
          })}
      </ul>
    </Section>
  );
}

const describe = (effects: Effect[]) =>
  effects.map(({ text }) => text).join(', ') || 'does nothing';

function signOf({ outcome }: TriedControl) {
  if (isControlFault(outcome)) return [CircleX, 'bad'] as const;
  return outcome === 'same' ? ([CircleCheck, 'plain'] as const) : ([CircleDot, 'live'] as const);
}
