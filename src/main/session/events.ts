// What can happen to a session, and what it does about it.
import type { Size } from '../../shared/check.ts';
import type { StoryEvent } from '../../shared/history.ts';
import type { Verdict } from '../../shared/verdicts.ts';
import type {
  Address,
  Announced,
  Baseline,
  Edit,
  SessionState,
  StoredSnapshot,
  Trouble,
} from './state.ts';
import type { View } from './view.ts';

export interface Finding {
  verdict: Verdict;
  reason: string;
  failing: boolean;
}

export interface ViewFinding extends Finding {
  view: View;
  /** It fails just as it did in an earlier turn, which the user knows of. */
  isOld?: boolean;
}

export type SessionEvent =
  | { type: 'turn'; id: string }
  | { type: 'edit'; files: Array<Pick<Edit, 'path' | 'root' | 'sure'>>; at: number }
  /** Files changed, but not by an edit. */
  | { type: 'dismiss'; at: number }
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
      entry?: Finding & { id: string; expected?: string; image?: string; route?: string };
      /** The view that decided comes first. */
      views: [ViewFinding, ...ViewFinding[]];
      /** The `edit_count` when it began: an edit made meanwhile stays unchecked. */
      covers: number;
      /** Nobody asked for it. */
      unasked?: boolean;
    }
  /** The edits of these projects have nothing to show on. */
  | { type: 'excuse'; roots: string[] }
  | { type: 'trouble'; trouble: Omit<Trouble, 'raised'> }
  /** `key` tells which earlier hint this one would repeat. */
  | { type: 'hint'; text: string; key?: string }
  | { type: 'unseen'; checkId: string }
  | { type: 'review'; checkId: string; approved: boolean }
  /** The agent wants to finish. `withoutTarget` are the projects that it has no way to look at. */
  | { type: 'stopping'; actor: string; callCheck: string; withoutTarget: string[] }
  /** `noticeId` is for the entry that unchecked or failing work gets. */
  | { type: 'stopped'; noticeId: string }
  /** A person starts over, in a session that no agent works in. */
  | { type: 'reset' };

export type EventOf<Type extends SessionEvent['type']> = Extract<SessionEvent, { type: Type }>;

export type Effect =
  | { type: 'send_back' | 'to_agent' | 'to_user'; text: string }
  | { type: 'attach'; image: string }
  /** An entry for work that ended unchecked or failing. */
  | { type: 'notice'; id: string; text: string }
  | { type: 'story'; event: StoryEvent }
  | { type: 'mended'; entryId: string; by: string | null };

export interface Step {
  state: SessionState;
  effects: Effect[];
}
