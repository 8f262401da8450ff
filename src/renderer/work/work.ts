// What a page is about: a turn, or an entry that belongs to none.
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { isTurnId, type WindowResponse } from '../../shared/desktop.ts';
import type { Entry } from '../../shared/history.ts';
import { bridge } from '../state/api.ts';
import type { ViewFinding } from './findings.ts';
import type { Part } from './parts.ts';

type OfTurn = WindowResponse<'history.turn'>;

export interface Work
  extends Omit<OfTurn, 'turn' | 'summary'>, Partial<Pick<OfTurn, 'turn' | 'summary'>> {
  /** The turn's, or the entry's. */
  id: string;
  /** The id that was asked for, which may be that of one of the turn's entries. */
  opened: string;
  project: string | null;
}

/** The work as the page has it on show. */
export interface Page extends Work {
  /** With none, the page shows what the whole turn came to. */
  moment?: Entry;
  parts: Part[];
  part?: Part;
  picked?: ViewFinding;
  /** Whether there is an agent to answer. */
  hasAgent: boolean;
  /** What the comment that is being written is about. */
  draftId: string;
}

export const PageContext = createContext<Page | null>(null);
export const usePage = (): Page => use(PageContext)!;

export const useWork = (id: string) =>
  useQuery({
    // It goes stale whenever an entry does.
    queryKey: ['history.get', 'work', id],
    queryFn: () => loadWork(id),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

async function loadWork(opened: string): Promise<Work> {
  const own = isTurnId(opened) ? undefined : await bridge.call('history.get', { id: opened });
  if (own && !own.turn) {
    const { entry, story, feedback } = own;
    const { id, project } = entry;
    return { id, opened, project, entries: [entry], files: [], story, feedback };
  }
  const whole = await bridge.call('history.turn', { id: own?.turn?.id ?? opened });
  return { ...whole, id: whole.turn.id, opened, project: whole.turn.project };
}
