// Where a check gets the before of a view.
import type { Region } from '../../shared/check.ts';
import type { Click } from '../../shared/controls.ts';
import type { Capture } from '../capture/target.ts';
import { responseOf } from '../capture/web/traffic/exchanges.ts';
import type { LiveLoad } from '../capture/web/traffic/live-load.ts';
import { digestOf, type PageRequest } from '../capture/web/traffic/request.ts';
import type { Traffic } from '../capture/web/traffic/traffic.ts';
import { unstamp } from '../frameworks/vite/modules.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { keyOf, type View } from '../views/view.ts';

/** What a page's picture depends on besides its code. Equal inputs and code give equal pictures. */
export interface Inputs {
  /** The views that its tab showed since it was loaded. */
  way: string;
  /** The digest of each page and piece of data that it was given, by the key of its request. */
  responses: Record<string, string>;
}

export interface Before extends Snapshot {
  /** What moved by itself before the edit. */
  flicker: Region[];
  /** Absent for a phone, the user's own tab, and a page that is fed by a stream. */
  inputs?: Inputs;
}

/** How Glance's own browser comes to the after of a view. The before is taken the same way. */
export interface Sight {
  /** The views that one tab shows from its load on, this one last. */
  way: View[];
  /** The live page, whose data the before is given. */
  load?: LiveLoad;
  /** Settles when the after has been taken. */
  taken?: Promise<unknown>;
  /** The before has to get these scripts and this data in this order. */
  order?: string[];
  /** The after itself, for a source that needs to know what it shows. */
  after?: Promise<Snapshot>;
}

export interface Found {
  kind: 'found';
  before: Before;
  /** It was drawn just now, and is worth keeping. */
  isDrawn?: boolean;
  /** The steps could not be taken, so the before is the page without them. */
  hasNewSteps?: boolean;
}

/** There was no such page. */
export interface NewPage {
  kind: 'new page';
  before?: undefined;
}

export interface Unknown {
  kind: 'unknown';
  before?: undefined;
  /** A sentence, if there is more to say than that nothing was taken. */
  why?: string;
  /** What the last step did, which is known even if its request could not be answered. */
  click?: Click;
  /** The status with which its server answered before the edit, if that much is known. */
  status?: number;
}

export type FoundBefore = Found | NewPage | Unknown;

export type LiveData = Pick<LiveLoad, 'find'>;

/** A view of the old code on a server of its own. */
export interface Served {
  url: URL;
  load: LiveLoad & Pick<Traffic, 'beforePicture'>;
  /** Gives a capture the names of the new code's server. */
  rename: (capture: Capture) => Capture;
}

export interface BeforeSource {
  /** The patterns of the routes that the old code declared, if they are known. */
  patterns?: string[];
  /** A phone and the user's own tab have no `sight`. */
  get(view: View, signal: AbortSignal, sight?: Sight): Promise<FoundBefore>;
  /** The old code for a page of the caller's own, if it has been kept. */
  sealedLoad?(view: View, live: LiveData): (Traffic & { untrustedReason?: string }) | undefined;
  /** Where the old code still runs, for a view that `get` has shown. */
  served?(view: View): Served | undefined;
}

export const wayKeyOf = (way: View[]): string => way.map(keyOf).join('\n');

/** The inputs of a live page that has just been captured. */
export function inputsOf({ signals }: Snapshot, { way, load }: Sight): Inputs | undefined {
  if (!load || load.hasStream || signals.page?.usesSocket) return undefined;
  const given = load.log
    .filter(({ exchange, stage }) => isInput(exchange.request) && stage < way.length)
    .flatMap(({ exchange }) => {
      const response = responseOf(exchange);
      return response ? [[exchange.key, digestOf(unstamp(response).body)] as const] : [];
    });
  // The first response to a request is the one that counts.
  return { way: wayKeyOf(way), responses: Object.fromEntries(given.reverse()) };
}

/** Code is the same from load to load, but these may not be. */
export const isInput = ({ kind }: PageRequest): boolean => kind === 'document' || kind === 'data';
