// What can happen to a session, and what it does about it.
import type { Finding, Size } from '../../shared/check.ts';
import type { StoryEvent } from '../../shared/history.ts';
import type { Baseline, StoredSnapshot } from '../before/baseline.ts';
import type { CheckResult, ViewResult } from '../check/summarise.ts';
import type { View } from '../views/view.ts';
import type { Address, Announced, Edit, SessionState, Trouble, UnseenPart } from './state.ts';

/** What a check's views showed of the edits. A file in neither list is one of which it cannot tell. */
export interface Account {
  shown: string[];
  unseen: Array<Omit<UnseenPart, 'target' | 'raised' | 'reason'> & { raised?: true }>;
  /** Why the agent cannot show what is unseen. */
  reason?: string;
  /** The agent is not asked to show more: it has said that there is no more, or it cannot. */
  isSettled?: boolean;
}

export type SessionEvent =
  | { type: 'turn'; id: string }
  | { type: 'edit'; files: Array<Pick<Edit, 'path' | 'root' | 'isUiFile'>>; at: number }
  /** Files changed, but not by an edit: by a checkout, or in the user's editor. */
  | { type: 'outside_change'; at: number }
  /** A project is served by this app. `named` says that an argument told so. */
  | { type: 'serve'; app: Address; root: string; viewport?: Size; named?: boolean }
  /** An app's server now listens elsewhere. */
  | { type: 'move'; from: string; to: string }
  | { type: 'announce'; server: Announced }
  /** The app as it was before the edit, or with `requested`, as it is now. */
  | { type: 'baseline'; target: string; name: string; baseline: Baseline; requested?: boolean }
  /** The before of one more view, for the baseline that was taken `at` that time. */
  | { type: 'snapshot'; view: View; snapshot: StoredSnapshot; at: number; clock?: number }
  /** The edits so far may show on these views. */
  | { type: 'watch'; views: View[] }
  | {
      type: 'check';
      /** Absent when Glance looked by itself, and found nothing to record. */
      entry?: CheckResult & { id: string; expected?: string; image?: string; route?: string };
      /** The view that decided comes first. */
      views: [ViewResult, ...ViewResult[]];
      /** The `edit_count` when it began: an edit made meanwhile stays unchecked. */
      covers: number;
      account?: Account;
      /** Nobody asked for it. */
      unasked?: boolean;
    }
  /** The edits of these projects have nothing to show on. */
  | { type: 'drop_edits'; roots: string[] }
  | { type: 'trouble'; trouble: Omit<Trouble, 'raised'> }
  /** `key` tells which earlier hint this one would repeat. */
  | { type: 'hint'; text: string; key?: string }
  | { type: 'image_not_shown'; checkId: string }
  | { type: 'review'; checkId: string; approved: boolean }
  /** The agent wants to finish. It has no way to look at the projects `withoutTarget`. */
  | { type: 'stopping'; actor: string; callCheck: string; withoutTarget: string[] }
  /** `noticeId` is for the entry that unchecked or failing work gets. */
  | { type: 'stopped'; noticeId: string }
  /** A person starts over with a project and its app, in a session that no agent works in. */
  | { type: 'reset'; root: string; target: string };

export type EventOf<Type extends SessionEvent['type']> = Extract<SessionEvent, { type: Type }>;

/** What the reducer leaves to its caller to say or store. */
export type Effect =
  | { type: 'send_back' | 'to_agent' | 'to_user'; text: string }
  | { type: 'attach'; image: string }
  /** An entry for work that ended unchecked or failing. */
  | { type: 'notice'; id: string; text: string; finding: Finding }
  /** A line for the turn's story, which the window shows. */
  | { type: 'story'; event: StoryEvent }
  /** What an entry complained of is gone. `by` is the check that saw so, if one was stored. */
  | { type: 'mended'; entryId: string; by: string | null };

export interface Step {
  state: SessionState;
  effects: Effect[];
}
