import { TriangleAlert } from 'lucide-react';
import type { Measurement } from '../../shared/measurement.ts';
import { withAdvice } from '../../shared/text.ts';
import { formatPosition } from '../ui/format.ts';
import { Section } from '../ui/section.tsx';
import { placeIn, type Playback } from './playback.ts';

interface Props {
  measurement: Measurement;
  playback: Playback;
  /** Absent if there are no pages to turn to. */
  onPage?: (page: number) => void;
}

/** What is wrong with a render. Each leads to its moment or its page. */
export function Warnings({ measurement, playback, onPage }: Props) {
  const { blank_pages = [], pages } = measurement;
  // Where every page is blank, its warning says it all.
  const blank = blank_pages.length === pages ? [] : blank_pages;
  // The agent is not warned of the blank pages that a book may have, but the user sees them all.
  const all = [
    ...measurement.warnings
      .filter(({ code }) => code !== 'blank_pages' || blank.length === 0)
      .map(({ span, ...warning }) => ({
        text: withAdvice(warning),
        at: span?.start_s,
        go: () => playback.seek(span ? placeIn(span, measurement) : 0),
      })),
    ...blank.map((page) => ({
      text: `Page ${page} is blank`,
      at: undefined,
      go: () => onPage?.(page),
    })),
  ];
  if (all.length === 0) return null;
  return (
    <Section title="Warnings">
      <ul className="items" data-tone="warn">
        {all.map(({ text, at, go }, index) => (
          <li key={index}>
            <button className="item warning" data-seeks onClick={go}>
              <TriangleAlert className="toned" />
              <span className="grow">{text}</span>
              {at !== undefined && <time className="muted">{formatPosition(at)}</time>}
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
