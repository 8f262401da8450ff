// What a person asks for, with the command or the window.
import type { Handlers } from '../../shared/contract/index.ts';
import { placeAt } from '../project/place.ts';
import { hideSecretsInRoutes } from '../system/secrets.ts';
import { retakeBaseline } from './baselines/retake.ts';
import { compareFiles, compareShots } from './compare.ts';
import { look } from './look.ts';
import { runCheck } from './run-check.ts';
import type { Services } from './services.ts';
import { restBrowser, type Sessions } from './sessions.ts';

const LIMIT_MS = 60_000;

type Method = 'baseline' | 'check' | 'look' | 'compare' | 'compare.shots';

export function byHandHandlers(services: Services, sessions: Sessions): Handlers<Method> {
  const open = async (id: string, cwd?: string) => {
    const dueAt = Date.now() + LIMIT_MS;
    return { turn: await sessions.turnOf(id), place: placeAt(cwd), dueAt };
  };
  const rest = () => void restBrowser(services, sessions, { isByHand: true });
  return {
    async baseline({ session: id, cwd, target }) {
      const { turn, place, dueAt } = await open(id, cwd);
      return retakeBaseline(services, turn, place, { target, byHand: true, dueAt })
        .finally(rest)
        .then(hideSecretsInRoutes);
    },
    async check({ session: id, cwd, ...options }, signal) {
      const request = { ...options, ...(await open(id, cwd)), signal, source: 'manual' } as const;
      return hideSecretsInRoutes(
        (await runCheck(services, request).finally(() => {
          request.turn.comparisons.discard();
          rest();
        }))!,
      );
    },
    look: async ({ session: id, cwd, ...options }) =>
      look(services, { ...options, ...(await open(id, cwd)), source: 'manual' })
        .finally(rest)
        .then(hideSecretsInRoutes),
    compare: (request) => compareFiles(services, request),
    'compare.shots': (request) => compareShots(services, request),
  };
}
