import type { Place } from '../project/place.ts';
import { findServers } from '../project/servers/index.ts';
import type { EventOf } from '../session/events.ts';
import { deadline } from '../system/wait.ts';
import { Baselines } from './baselines/index.ts';
import { Comparisons } from './comparisons.ts';
import { lastServerAct } from './server-commands.ts';
import type { Services } from './services.ts';
import type { Session } from './session.ts';
import { WatchedFiles } from './watched-files.ts';

/** All the work that is under way for a session. It lasts from a turn's start to its end. */
export class Turn {
  readonly session: Session;
  readonly files = new WatchedFiles();
  readonly baselines: Baselines;
  readonly comparisons: Comparisons;
  /** The servers of back ends that ran before an edit. A proxy hides them from a recording. */
  readonly backEnds = new Set<string>();
  /** The count of edits at which the finish last held the agent for a look. */
  waitedAtEdit?: number;
  #hasKilled = false;
  #ranAt = 0;

  constructor(services: Services, session: Session) {
    this.session = session;
    this.baselines = new Baselines(services, session);
    this.comparisons = new Comparisons(services, session, this.files);
  }

  /** When the last command ended that may have restarted a server. */
  get ranAt(): number {
    return this.#ranAt;
  }

  /** The agent has ended a process and started no server since, so a dead server may be no accident. */
  get hasKilled(): boolean {
    return this.#hasKilled;
  }

  get isAtWork(): boolean {
    return this.files.trees.length > 0 || this.baselines.isAtWork || this.comparisons.isAtWork;
  }

  /** `isUnhooked` if no hook will tell of its edits, so that every write from now on is one. */
  begin(place: Place, isUnhooked = false): void {
    this.#hasKilled = false;
    this.waitedAtEdit = undefined;
    this.backEnds.clear();
    this.files.begin(place, isUnhooked);
    this.comparisons.discard();
    this.baselines.begin(place, isUnhooked);
  }

  /** Notes which servers an edit that is about to land may restart. */
  async noteBackEnd({ backEnd }: Place, dueAt: number): Promise<void> {
    const servers = backEnd ? await findServers(backEnd.root, deadline(dueAt)) : [];
    for (const { url } of servers) this.backEnds.add(url);
  }

  /** Counts an edit that began at `startedAt`, and makes the befores in hand the baselines. */
  edited(edit: EventOf<'edit'>, startedAt: number): Promise<void> {
    this.files.texts?.edited(edit.files.map(({ path }) => path));
    this.comparisons.edited();
    return this.baselines.hold(edit, startedAt);
  }

  /** A command has run that may have changed what the app's server gives, or ended it. */
  ran(command: string, isInBackground = false): void {
    const act = lastServerAct(command) ?? (isInBackground ? 'start' : undefined);
    if (act) this.#hasKilled = act === 'end';
    this.#ranAt = Date.now();
    this.waitedAtEdit = undefined;
    this.comparisons.mayBeOutdated();
  }

  /** Ends all of the work, and frees its files. */
  async rest(): Promise<void> {
    this.baselines.discard();
    this.comparisons.discard();
    await this.files.close();
  }
}
