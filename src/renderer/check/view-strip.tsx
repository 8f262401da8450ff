import { useEffect, useRef } from 'react';
import type { CheckedView } from '../../shared/check.ts';
import { nameView } from '../../shared/views.ts';
import { setUi } from '../state/ui.ts';
import { useCommand } from '../state/use-command.ts';
import { verdictStatus } from '../ui/status.tsx';

/** The views that a check looked at, each with its verdict. */
export function ViewStrip({ views, shown }: { views: CheckedView[]; shown: CheckedView }) {
  const strip = useRef<HTMLDivElement>(null);
  const step = (by: number) =>
    setUi({ viewKey: views.at((views.indexOf(shown) + by) % views.length)!.key });
  useCommand('nextView', () => step(1));
  useCommand('previousView', () => step(-1));
  useEffect(() => {
    strip.current
      ?.querySelector('[aria-pressed=true]')
      ?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [shown.key]);

  return (
    <div ref={strip} className="view-strip" role="group" aria-label="Views">
      {views.map((view) => {
        const { icon: Icon, label, tone } = verdictStatus(view.verdict);
        const { key, route, viewport, scheme, login, steps } = view;
        const how = [
          viewport && `${viewport.width} px`,
          scheme === 'dark' && 'dark',
          login === false && 'signed out',
          ...steps,
        ];
        return (
          <button
            key={key}
            // That the other views stayed as they were is no cause for a warning.
            data-tone={view.verdict === 'NO_CHANGE' ? 'plain' : tone}
            aria-pressed={view === shown}
            title={nameView(view)}
            onClick={() => setUi({ viewKey: key })}
          >
            <strong className="clip">{route}</strong>
            <span className="muted clip">{how.filter(Boolean).join(', ')}</span>
            <span className="toned">
              <Icon /> {label}
            </span>
          </button>
        );
      })}
    </div>
  );
}
