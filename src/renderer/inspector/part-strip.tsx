import { useEffect, useRef } from 'react';
import { baseName } from '../../shared/file-names.ts';
import { nameView } from '../../shared/views.ts';
import { showPart } from '../state/ui.ts';
import { statusOf, verdictStatus } from '../ui/status.tsx';
import type { Part } from '../work/parts.ts';
import { usePage } from '../work/work.ts';

/** The views and the renders to choose from, each with how it came out. */
export function PartStrip() {
  const { parts, part: shown, turn } = usePage();
  const strip = useRef<HTMLDivElement>(null);
  useEffect(() => {
    strip.current
      ?.querySelector('[aria-pressed=true]')
      ?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [shown?.key]);

  const isNamed = shown?.kind === 'view' ? shown.view.route : shown && turn;
  if (parts.length < 2 && !isNamed) return null;
  return (
    <div ref={strip} className="view-strip" role="group" aria-label="Views">
      {parts.map((part) => {
        const { icon: Icon, label, tone, name, how, title } = describe(part);
        return (
          <button
            key={part.key}
            data-tone={tone}
            aria-pressed={part === shown}
            title={`${title}: ${label}`}
            onClick={() => showPart(part.key)}
          >
            <Icon className="toned" role="img" aria-label={label} />
            <strong className="clip">{name}</strong> <span className="muted clip">{how}</span>
          </button>
        );
      })}
    </div>
  );
}

function describe(part: Part) {
  if (part.kind === 'media') {
    const { path } = part.entry.measurement;
    return { ...statusOf(part.entry), name: baseName(path), how: '', title: path };
  }
  const { view, entry } = part;
  const status = verdictStatus(view.verdict);
  const name = view.route ?? entry.check.target?.name ?? 'The screen';
  return {
    ...status,
    // That the other views stayed as they were is no cause for a warning.
    tone: view.verdict === 'NO_CHANGE' ? 'plain' : status.tone,
    name,
    how: nameView({ ...view, route: null }),
    title: nameView(view) || name,
  };
}
