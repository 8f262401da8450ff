// The one way into the core for every agent: an event in, an outcome out, and the two tools.
import type { BaselineResult, CheckOptions } from '../../../shared/contract/agent.ts';
import type { Response } from '../../../shared/contract/index.ts';
import { hideSecretsInRoutes } from '../../system/secrets.ts';
import type { AgentEvent, Caller, Outcome } from './event.ts';
import { onRan, onWillRun } from './on/command.ts';
import { onEdited, onWillEdit } from './on/edit.ts';
import { onAbandoned, onStopped, onStopping } from './on/finish.ts';
import { onWillRead } from './on/read.ts';
import { onTurn } from './on/turn.ts';
import { type CoreParts, requestOf } from './request.ts';
import * as tools from './tools.ts';

export interface Core {
  handle(caller: Caller, event: AgentEvent): Promise<Outcome>;
  /** `glance_check`. */
  check(caller: Caller, options: CheckOptions): Promise<Response<'agent.check'>>;
  /** `glance_baseline`. */
  baseline(caller: Caller, target?: string): Promise<BaselineResult>;
  /** The model could not be shown the image of a check. */
  imageNotShown(caller: Caller, checkId: string): Promise<void>;
  /** Makes an id, such as a subagent's, stand for a session. */
  link(alias: string, session: string): void;
}

export const createCore = (parts: CoreParts): Core => ({
  async handle(caller, event) {
    const request = await requestOf(parts, caller);
    switch (event.type) {
      case 'turn':
        return onTurn(request, event);
      case 'will_read':
        return onWillRead(request, event);
      case 'will_edit':
        return onWillEdit(request, event);
      case 'edited':
        return onEdited(request, event);
      case 'will_run':
        return onWillRun(request, event);
      case 'ran':
        return onRan(request, event);
      case 'stopping':
        return onStopping(request, event);
      case 'stopped':
        return onStopped(request, event);
      case 'abandoned':
        return onAbandoned(request);
    }
  },
  check: async (caller, options) =>
    hideSecretsInRoutes(await tools.check(await requestOf(parts, caller), options)),
  baseline: async (caller, target) =>
    hideSecretsInRoutes(await tools.baseline(await requestOf(parts, caller), target)),
  async imageNotShown(caller, checkId) {
    (await requestOf(parts, caller)).session.apply({ type: 'image_not_shown', checkId });
  },
  link: (alias, session) => parts.services.store.sessions.link(alias, session),
});
