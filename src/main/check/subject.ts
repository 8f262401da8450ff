// All that a comparison is told. It knows no session and no store.
import type { TargetInfo, TriedControl } from '../../shared/check.ts';
import type { PageSignals } from '../../shared/signals.ts';
import type { PageNews } from '../before/recording/server-now.ts';
import type { Before, BeforeSource } from '../before/source.ts';
import type { Targets } from '../capture/index.ts';
import type { SavedLogin } from '../capture/web/saved-login.ts';
import type { SignIn } from '../capture/web/sign-in.ts';
import type { Exchange } from '../capture/web/traffic/exchanges.ts';
import type { LiveLoad } from '../capture/web/traffic/live-load.ts';
import type { Imaging } from '../imaging/client.ts';
import type { ScratchFiles } from '../imaging/scratch-files.ts';
import type { Ignored, Judgement, JudgeOptions } from '../judge/types.ts';
import type { Place } from '../project/place.ts';
import type { Log } from '../system/log.ts';
import type { TracedEdits } from '../tracing/edits.ts';
import type { View } from '../views/view.ts';
import type { Waits } from './waits.ts';

/** An app that can be opened. A site's server may yet be down. */
export interface OpenApp {
  target: string;
  /** The user named it, not the agent or a repository. */
  trusted: boolean;
  info: TargetInfo;
}

export interface Tools {
  targets: Targets;
  imaging: Imaging;
  log: Log;
  waits: Waits;
}

/** What looking at any view of an app takes. */
export interface Scene {
  services: Tools;
  place: Place;
  app: OpenApp;
  scratch: ScratchFiles;
  login: SavedLogin;
  /** What the pages' clocks start from. */
  clock?: number;
}

/** What earlier checks have found of a view. */
export interface ViewHistory {
  /** The befores from when it was last sound, if those are older than the baseline. */
  earlier?: BeforeSource;
  /** The befores from the start of the turn, if the baseline has been renewed since. */
  atTurnStart?: BeforeSource;
  /** A check has blamed an edit for it. */
  isFailing?: boolean;
  /** The defects for which it stands as BROKEN. */
  blamed?: Judgement['defects'];
  /** Its controls that failed when they were last tried. */
  failedControls?: TriedControl[];
}

export interface Subject extends Scene, TracedEdits {
  /** The files that somebody else has changed since the before: the user, or another branch. */
  othersFiles?: string[];
  /** The agent began the project in this session, so all that is wrong with it is the agent's. */
  isNewProject?: boolean;
  /** When the screen last had cause to change. */
  editedAt?: number;
  /** A person asked at this time, who may have just saved a file that Glance knows nothing of. */
  askedAt?: number;
  /** How long the server needs to serve the edit, if it is known to be quick. */
  reloadWait?: Promise<number | undefined>;
  defects: JudgeOptions['defects'];
  triesControls?: boolean;
  before: BeforeSource;
  /** What live pages have sent already, and no other need send again. */
  exchanges: Exchange[];
  /** The regions that the user told Glance to overlook. */
  ignoredIn(view: View): Ignored[];
  ignoredDefects?: JudgeOptions['ignoredDefects'];
  historyOf?(view: View): ViewHistory;
  /** Whether the server may by now give a page something else than before the edit. */
  mayDiffer?(view: View): Promise<boolean>;
  /** Whether its server shows that the edit leaves a page alone, though that loads an edited file. */
  isSpared?(view: View): Promise<boolean>;
  /** How the server's HTML for a route has changed, if it has. */
  newsOf?(route: string): Promise<PageNews | undefined>;
  /** A live page has been captured, with no step taken. */
  onShown?(view: View, page: PageSignals, load: LiveLoad): void;
  onSignIn?(view: View, signIn: SignIn): void;
  /** A before has been drawn that is worth keeping. */
  onDrawn?(view: View, before: Before): Promise<void>;
}
