import type { Link } from '../../../shared/signals.ts';
import type { Project } from '../project.ts';

/** What a browser or a fetch has shown of a route. */
export interface SeenPage {
  route: string;
  status?: number;
  leadsTo?: string;
  links: Link[];
  loaded: string[];
  text: string;
}

export interface Site {
  project: Project;
  /** The URL of the usual page. */
  target: string;
  /** Routes that a user or an agent named before. Those of `.glance.json` count too. */
  named: string[];
  seen: SeenPage[];
  /** No agent is waiting, so a page is worth opening even if the server has to build it first. */
  hasTime?: boolean;
}

export interface Page {
  route: string;
  /**
   * - `shows`: the page itself draws an edited file.
   * - `reaches`: its layout does, or it loads one.
   * - `unknown`: nothing ties it to the edit.
   */
  reach: 'shows' | 'reaches' | 'unknown';
  /** A router in the browser draws it, so `pushState` or a change of the fragment reaches it. */
  isClientRoute: boolean;
}
