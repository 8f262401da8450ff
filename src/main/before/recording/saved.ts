import type { Original } from './originals.ts';
import type { KnownPage } from './pages.ts';
import type { Site } from './reach.ts';
import type { Entry } from './responses.ts';

/** A recording as it is stored. */
export interface Saved {
  format: 1;
  id: string;
  /** With no credentials. */
  url: string;
  clock?: number;
  login: string;
  /** The patterns of the routes that the source declared, if it was read before any edit. */
  patterns?: string[];
  site: Omit<Site, 'sends'>;
  entries: Array<[string, Entry]>;
  edits: Array<[string, number]>;
  originals: Array<[string, Original]>;
  pages: KnownPage[];
}
