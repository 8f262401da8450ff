import type { Handlers } from '../../shared/contract/index.ts';
import type { Media } from '../media/index.ts';
import { agentHandlers } from './agent/handlers.ts';
import { retake } from './baselines/retake.ts';
import { runCheck } from './check.ts';
import { compareFiles, compareShots } from './compare.ts';
import { deadline, within } from './deadline.ts';
import { type Place, placeOf } from './place.ts';
import { unreadProject } from '../project/project.ts';
import { Rivals } from './rivals.ts';
import type { Services } from '../check/services.ts';
import { Sessions } from './session.ts';

export { toolFilter } from './agent/handlers.ts';

const BY_HAND_LIMIT_MS = 60_000;

/** Baselines, checks and the gate, for agents and for people. */
export function createChecks(services: Services, media: Media) {
  const sessions = new Sessions(services.store);
  const rivals = new Rivals();

  const byHand: Handlers<'baseline' | 'check' | 'compare' | 'compare.shots'> = {
    baseline({ session, cwd, target }) {
      const signal = deadline(Date.now() + BY_HAND_LIMIT_MS);
      const request = { target, byHand: true };
      return within(signal, retake(services, sessions.get(session), placeAt(cwd), request, signal));
    },
    async check({ session, cwd, ...options }) {
      const dueAt = Date.now() + BY_HAND_LIMIT_MS;
      const request = { ...options, session: sessions.get(session), place: placeAt(cwd), dueAt };
      return (await runCheck(services, rivals, { ...request, source: 'manual' }))!;
    },
    compare: (request) => compareFiles(services, request),
    'compare.shots': (request) => compareShots(services, request),
  };

  return {
    handlers: { ...agentHandlers({ services, sessions, rivals }, media), ...byHand },
    close: () => sessions.close(),
  };
}

/** The window has no folder, and so no project. */
export const placeAt = (cwd?: string): Place =>
  cwd ? placeOf({ cwd, remote: false }) : { project: unreadProject(''), remote: false };
