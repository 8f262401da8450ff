import type { OpenView } from '../choose-target.ts';
import type { Place } from '../place.ts';
import { bundleIdOf } from '../../project/app-id.ts';
import { MAX_ROUTES } from '../../project/config.ts';
import type { Session } from '../session.ts';

/** What to take baselines of. */
export interface Scene {
  primary: OpenView;
  routes: string[];
  appId?: string;
  /** The last edit, which the screen should show before it is taken for a baseline. */
  editedAt?: number;
  reload?: boolean;
}

export const sceneOf = (primary: OpenView, { state, gate }: Session, place: Place): Scene => ({
  primary,
  routes: [...new Set([...place.project.config.routes, ...state.routes])].slice(0, MAX_ROUTES),
  appId: appIdOf(primary, place),
  editedAt: Math.max(gate.edited_at ?? 0, state.dismissed_at) || undefined,
});

export const appIdOf = ({ target }: OpenView, { project, remote }: Place): string | undefined =>
  project.config.appId ??
  (target.info.platform === 'ios' && !remote ? bundleIdOf(project) : undefined);
