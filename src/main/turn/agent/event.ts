// What any coding agent does and is told, in no vendor's words.

/** Who is calling and from where. */
export interface Caller {
  /** Such as `hermes` or `claude`. */
  agent: string;
  /** The session's id, or an id that was linked to it, such as a subagent's. */
  session: string;
  /** Set when a subagent or a script calls under its parent's session id. */
  actor?: string;
  cwd: string;
  /** A target that the user named in the agent's own settings. */
  device?: string;
  /** The terminal is on another machine, so its paths and loopback URLs are not ours. */
  remote: boolean;
  /** The user wants media notes. */
  eyes: boolean;
  /** Where pictures must be copied for this agent to read them, if not where they are stored. */
  imageFolder?: string;
  /** How a sentence tells this agent to check, such as "call glance_check". */
  callCheck: string;
  /** When the caller stops waiting for the answer. */
  deadline: number;
  /** Aborts when the caller has cancelled the call or gone, so that no answer can reach it. */
  signal?: AbortSignal;
}

/** What is known of any tool call that has ended. */
interface Ended {
  startedAt: number;
  /** False when its result cannot carry a note, so that none is spent on it. */
  canCarryNote: boolean;
  /** The strings of its arguments and result, which may name media. */
  texts?: string[];
}

/** Paths are absolute. */
export type AgentEvent =
  /** The user asked for something. A send-back or a background task is no new turn. */
  | {
      type: 'turn';
      id?: string;
      prompt?: string;
      /** No hook will tell of its edits, so every file that is written from now on is one. */
      unhooked?: boolean;
    }
  | { type: 'will_read'; paths: string[] }
  | { type: 'will_edit'; paths: string[] }
  /** `paths` is empty if the edit failed. */
  | ({ type: 'edited'; paths: string[] } & Ended)
  | { type: 'will_run'; command?: string }
  /** Any other tool has ended: a command, a script, a subagent, a maker of pictures. */
  | ({
      type: 'ran';
      /** It could write files. */
      mayWrite: boolean;
      command?: string;
      /** The command keeps running. */
      background?: boolean;
      /** Where the command began, if not in the caller's `cwd`. */
      folder?: string;
      output?: string;
      /** Files that it says it made on this machine, even if the terminal is remote. */
      made?: string[];
      /** The agent's finish will not be announced for this work, so it is reminded now. */
      remind?: boolean;
    } & Ended)
  /** The agent wants to finish. `paths` are the files that it knows it edited in this turn. */
  | { type: 'stopping'; paths?: string[] }
  /** The agent has finished. */
  | { type: 'stopped'; reply?: string }
  /** The agent has quit or failed, perhaps in the middle of a turn. It can be told nothing. */
  | { type: 'abandoned' };

export interface Outcome {
  /** The agent may not finish yet, for this reason. */
  sendBack?: string;
  /** A note about the screen, or the user's comments. */
  toAgent?: string;
  /** Notes about media that the agent made. */
  mediaNotes?: string;
  toUser?: string;
  /** Another command would have nothing to wait for, so it needs no `will_run`. */
  canSkipWillRun?: boolean;
  /** Pictures to show the user with the final reply. */
  images?: string[];
}

export type EventOf<Type extends AgentEvent['type']> = Extract<AgentEvent, { type: Type }>;
