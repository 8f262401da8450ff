// The one way into the core for every agent: an event in, an outcome out, and the two tools.
import type { BaselineResult, CheckOptions } from '../../shared/contract/agent.ts';
import type { Response } from '../../shared/contract/index.ts';
import type { AgentEvent, Caller, Outcome } from './event.ts';
import { onRan, onWillRun } from './on/command.ts';
import { onEdited, onWillEdit } from './on/edit.ts';
import { onStopped, onStopping } from './on/finish.ts';
import { onTurn } from './on/turn.ts';
import * as tools from './tools.ts';
import { type Desk, visitOf } from './visit.ts';

export interface Core {
  handle(caller: Caller, event: AgentEvent): Promise<Outcome>;
  /** `glance_check`. */
  check(caller: Caller, options: CheckOptions): Promise<Response<'agent.check'>>;
  /** `glance_baseline`. */
  baseline(caller: Caller, target?: string): Promise<BaselineResult>;
  /** The model could not be shown the image of a check. */
  unseen(caller: Caller, checkId: string): Promise<void>;
  /** Makes an id, such as a subagent's, stand for a session. */
  link(alias: string, session: string): void;
}

export const createCore = (desk: Desk): Core => ({
  async handle(caller, event) {
    const visit = await visitOf(desk, caller);
    switch (event.type) {
      case 'turn':
        return onTurn(visit, event);
      case 'will_edit':
        return onWillEdit(visit, event);
      case 'edited':
        return onEdited(visit, event);
      case 'will_run':
        return onWillRun(visit);
      case 'ran':
        return onRan(visit, event);
      case 'stopping':
        return onStopping(visit, event);
      case 'stopped':
        return onStopped(visit, event);
    }
  },
  check: async (caller, options) => tools.check(await visitOf(desk, caller), options),
  baseline: async (caller, target) => tools.baseline(await visitOf(desk, caller), target),
  async unseen(caller, checkId) {
    (await visitOf(desk, caller)).session.apply({ type: 'unseen', checkId });
  },
  link: (alias, session) => desk.services.store.sessions.link(alias, session),
});
