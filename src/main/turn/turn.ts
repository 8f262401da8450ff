import type { Place } from '../project/place.ts';
import type { EventOf } from '../session/events.ts';
import { Baselines } from './baselines/index.ts';
import { Comparisons } from './comparisons.ts';
import type { Services } from './services.ts';
import type { Session } from './session.ts';
import { WatchedFiles } from './watched-files.ts';

/** A command that ends a process or stops a service. The same words in a quoted message do not. */
const ENDS_A_PROCESS =
  /(?:^|[;&|(]\s*|\b(?:sudo|xargs|npx)\s+(?:-\S+\s+)*)(?:p?kill(?:all|-port)?|fuser|taskkill)\b|^[^"'\n]*\b(?:compose|docker|podman|pm2|systemctl|services?|supervisorctl|make|just|sail|ddev|run)\b[^"'\n;&|]*\b(?:stop|down|kill)\b/i;

/** All the work that is under way for a session. It lasts from a turn's start to its end. */
export class Turn {
  readonly session: Session;
  readonly files = new WatchedFiles();
  readonly baselines: Baselines;
  readonly comparisons: Comparisons;
  #hasKilled = false;

  constructor(services: Services, session: Session) {
    this.session = session;
    this.baselines = new Baselines(services, session);
    this.comparisons = new Comparisons(services, session, this.files);
  }

  /** The agent has ended a process in this turn, so a dead server may be no accident. */
  get hasKilled(): boolean {
    return this.#hasKilled;
  }

  get isAtWork(): boolean {
    return this.files.trees.length > 0 || this.baselines.isAtWork || this.comparisons.isAtWork;
  }

  /** `isUnhooked` if no hook will tell of its edits, so that every write from now on is one. */
  begin(place: Place, isUnhooked = false): void {
    this.#hasKilled = false;
    this.files.begin(place, isUnhooked);
    this.comparisons.discard();
    this.baselines.begin(place, isUnhooked);
  }

  /** Counts an edit that began at `startedAt`, and makes the befores in hand the baselines. */
  edited(edit: EventOf<'edit'>, startedAt: number): Promise<void> {
    this.files.texts?.edited(edit.files.map(({ path }) => path));
    this.comparisons.edited();
    return this.baselines.hold(edit, startedAt);
  }

  /** A command has run that may have changed what the app's server gives, or ended it. */
  ran(command: string): void {
    this.#hasKilled ||= ENDS_A_PROCESS.test(command);
    this.comparisons.doubt();
  }

  /** Ends all of the work, and frees its files. */
  async rest(): Promise<void> {
    this.baselines.discard();
    this.comparisons.discard();
    await this.files.close();
  }
}
