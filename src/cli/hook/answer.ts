// Relays one hook to the app. It never fails, and never outlasts its limit.
import { pathToFileURL } from 'node:url';
import { GRACE_MS, LIMIT_MS } from '../../main/agents/hooked/limits.ts';
import { type Moment, momentOf } from '../../main/agents/hooked/vendors.ts';
import { Link } from '../../main/rpc/link.ts';
import { wasNotRun } from '../../main/rpc/wire.ts';
import { isOutdated } from '../../main/system/build.ts';
import { dataDir } from '../../main/system/homes.ts';
import { entryPoint, version } from '../../main/system/layout.ts';
import { endsWithin } from '../../main/system/wait.ts';
import { isHookedAgent } from '../../shared/agents.ts';
import type { Request, Response } from '../../shared/contract/index.ts';
import { Patience } from './patience.ts';
import { isSet } from './switches.ts';
import { tellOnce } from './trouble.ts';
import { trimmed } from './trim.ts';

/** A hook that finds no app waits this much longer for one to start. */
const START_MS = 8000;

export async function answerHook(
  agent: unknown,
  payload: Record<string, unknown>,
): Promise<object> {
  // Cursor runs Claude Code's hooks too, with payloads of its own. It blocks a tool on any answer
  // that it cannot read.
  if ('cursor_version' in payload) {
    return /^preToolUse$/i.test(String(payload.hook_event_name)) ? { permission: 'allow' } : {};
  }
  if (!isHookedAgent(agent) || isSet('GLANCE_OFF')) return {};
  const moment = momentOf(agent, payload.hook_event_name);
  if (!moment) return {};
  try {
    const request = { agent, payload: trimmed(payload), eyes: !isSet('EYES_OFF') };
    return await relay(request, moment);
  } catch (error) {
    // These are the hooks whose answer the user sees.
    return moment === 'turn' || moment === 'finish' ? tellOnce(payload.session_id, error) : {};
  }
}

async function relay(request: Omit<Request<'hook'>, 'deadline'>, moment: Moment): Promise<object> {
  const [folder, limitMs] = [dataDir(), LIMIT_MS[moment]];
  const link = await Link.open(folder);
  const patience = new Patience(folder, link?.record.pid);
  const isCurrent = link?.record.version === version && !isOutdated(link.record);
  // No app is worth starting for an agent that has gone.
  if (moment === 'gone' && !isCurrent) return {};
  const timed = () => ({ ...request, deadline: Date.now() + limitMs });

  // The full client starts an app, replaces an older one and follows one that is handing over.
  async function throughClient() {
    const client = pathToFileURL(entryPoint('client')).href;
    const { call } = (await import(client)) as typeof import('../app.ts');
    return call('hook', timed());
  }
  const asked = isCurrent
    ? (link.request('hook', timed()) as Promise<Response<'hook'>>).catch((error) =>
        wasNotRun(error) ? throughClient() : Promise.reject(error as Error),
      )
    : throughClient();

  try {
    const waitMs = patience.allow(limitMs + GRACE_MS + (isCurrent ? 0 : START_MS));
    if (!(await endsWithin(asked, waitMs))) {
      if (moment !== 'gone') patience.noteSilence(waitMs);
      return {};
    }
    patience.restore();
    return (await asked).answer;
  } finally {
    link?.close();
  }
}
