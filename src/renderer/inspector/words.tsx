import { createElement, type ReactNode } from 'react';
import { proseOf, type Prose } from '../../shared/prose.ts';
import { Section } from '../ui/section.tsx';
import { usePage } from '../work/work.ts';
import './prose.css';

/** A prompt this short is read whole in the page's title. */
const FITS_TITLE = 60;

/** What the user asked, and what the agent replied. */
export function Words() {
  const { prompt, reply } = usePage().turn ?? {};
  return (
    <>
      {prompt && (prompt.length > FITS_TITLE || prompt.includes('\n')) && (
        <Section title="You asked">
          <p className="prompt selectable" tabIndex={0}>
            {prompt}
          </p>
        </Section>
      )}
      {reply && (
        <Section title="The agent's reply">
          <div className="prose selectable">{draw(proseOf(reply))}</div>
        </Section>
      )}
    </>
  );
}

const draw = (prose: Prose[]): ReactNode[] =>
  prose.map((part, key) =>
    typeof part === 'string' ? part : createElement(part.tag, { key }, draw(part.children)),
  );
