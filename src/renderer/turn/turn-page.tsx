import { useEffect, useMemo } from 'react';
import { CheckBody } from '../check/check-body.tsx';
import { useDraftId } from '../comments/drafts.ts';
import { Frame } from '../inspector/frame.tsx';
import { Quoted } from '../inspector/quoted.tsx';
import { PageHeader } from '../layout/page-header.tsx';
import { MediaBody } from '../media/media-body.tsx';
import { hasAgent } from '../review/maker.ts';
import { setUi, showMoment, showPart, useUi } from '../state/ui.ts';
import { useCommand } from '../state/use-command.ts';
import { Awaiting } from '../ui/states.tsx';
import { partsOfEntry, partsOfResult } from '../work/parts.ts';
import { PageContext, useWork, type Page, type Work } from '../work/work.ts';
import { Header } from './header.tsx';

/** The one page for a turn, with its entries as moments. An entry outside any turn has it to itself. */
export function TurnPage({ id }: { id: string }) {
  const query = useWork(id);
  if (query.data && !query.error) return <Shown key={query.data.id} work={query.data} />;
  return (
    <>
      <PageHeader />
      <Awaiting query={query} failure="This page could not be read" />
    </>
  );
}

function Shown({ work }: { work: Work }) {
  const page = usePageOf(work);
  const { turn, moment, part, parts, picked, opened } = page;

  // A notification names a check, and the inbox has a row only for its turn.
  const inInbox = useUi((ui) => ui.tab === 'inbox' && ui.selected === opened);
  useEffect(() => {
    if (inInbox && opened !== work.id) setUi({ selected: work.id, moment: opened });
  }, [inInbox, opened, work.id]);

  function stepView(by: 1 | -1) {
    if (part) showPart(parts.at((parts.indexOf(part) + by) % parts.length)!.key);
  }
  /** In the order of the numbers, and on into the next view. */
  function stepChange(by: 1 | -1) {
    const from = part ? parts.indexOf(part) : 0;
    const all = [...parts.slice(from), ...parts.slice(0, from)].flatMap((one) =>
      one.kind === 'view' ? one.findings.map((finding) => ({ key: one.key, finding })) : [],
    );
    const at = picked ? all.findIndex(({ finding }) => finding === picked) : Math.min(-by, 0);
    const next = all.at((at + by) % all.length);
    if (next) showPart(next.key, next.finding.tag);
  }
  useCommand('nextView', () => stepView(1));
  useCommand('previousView', () => stepView(-1));
  useCommand('nextChange', () => stepChange(1));
  useCommand('previousChange', () => stepChange(-1));
  useCommand('openTurn', () => showMoment(work.id));

  const error = moment?.kind === 'check' && moment.check.error_text;
  return (
    <PageContext value={page}>
      <article className="entry" data-turn={turn?.id} data-entry={moment?.id}>
        <Header />
        {part?.kind === 'view' && <CheckBody shot={part} />}
        {part?.kind === 'media' && <MediaBody key={part.key} entry={part.entry} />}
        {!part && <Frame>{error && <Quoted title="Error" text={error} />}</Frame>}
      </article>
    </PageContext>
  );
}

function usePageOf(work: Work): Page {
  const { turn, entries } = work;
  const wanted = useUi((ui) => ui.moment) ?? work.opened;
  const viewKey = useUi((ui) => ui.viewKey);
  const tag = useUi((ui) => ui.picked?.tag);
  // A notice has no picture, and the result says all that it does.
  const moment = turn
    ? entries.find(({ id, kind }) => id === wanted && kind !== 'notice')
    : entries[0];
  const parts = useMemo(
    () => (moment ? partsOfEntry(moment) : partsOfResult(entries)),
    [moment, entries],
  );
  const part = parts.find(({ key }) => key === viewKey) ?? parts[0];
  const picked = part?.kind === 'view' ? part.findings.find((one) => one.tag === tag) : undefined;
  const draftId = useDraftId([work.id, ...entries.map(({ id }) => id)]);
  const answered = !!turn || entries.some(hasAgent);
  return { ...work, moment, parts, part, picked, draftId, hasAgent: answered };
}
