// The gate is pure: a state and an event in, a state and a message out.
import type { Check } from '../../../shared/check.ts';
import { brokenBesides, failures, withFailures } from './failures.ts';
import { type Gate, type LastCheck, uncheckedUiFiles, wantsBaseline } from './state.ts';
import * as say from './wording.ts';

export const MAX_NUDGES_A_TURN = 2;

export type GateEvent =
  | { type: 'turn'; turn: string }
  | { type: 'edit'; files: Array<{ path: string; sure: boolean }>; at: number }
  /** `covers` is the `edit_count` when the check began: an edit made meanwhile stays unchecked. */
  | { type: 'check'; check: Check; covers: number; image?: string }
  /** The edits up to `covers` need no check, or can have none. */
  | { type: 'excuse'; covers: number }
  /** Glance saw for itself that a screen is not broken. */
  | { type: 'mend'; screen: string }
  | { type: 'unseen'; checkId: string }
  | { type: 'approve'; checkId: string }
  /** The agent wants to finish. A message sends it back. */
  | { type: 'verify'; agent: string }
  /** The agent has finished. A message goes after its reply. */
  | { type: 'reply'; attach: boolean };

export interface Step {
  gate: Gate;
  message?: string;
}

export function step(gate: Gate, event: GateEvent): Step {
  switch (event.type) {
    case 'turn':
      return { gate: startTurn(gate, event.turn) };
    case 'edit':
      return { gate: addEdits(gate, event) };
    case 'check':
      return { gate: addCheck(gate, event) };
    case 'excuse':
      return { gate: clearEdits(gate, event.covers) };
    case 'mend':
      if (!gate.last?.failing) return { gate };
      return { gate: withFailures(gate, brokenBesides(gate, event.screen)) };
    case 'unseen':
      return { gate: gate.last?.id === event.checkId ? amend(gate, { unseen: true }) : gate };
    case 'approve':
      return { gate: approve(gate, event.checkId) };
    case 'verify':
      return verify(gate, event.agent);
    case 'reply':
      return reply(gate, event.attach);
  }
}

/** What the user has yet to be told about unchecked or failing work. */
export function shortfall(gate: Gate): string | undefined {
  if (gate.reported) return undefined;
  const files = uncheckedUiFiles(gate);
  if (files.length > 0) return say.finishedUnchecked(files, gate.last);
  return gate.last?.failing ? say.finishedFailing(gate.last) : undefined;
}

function startTurn(gate: Gate, turn: string): Gate {
  if (turn === gate.turn) return gate;
  // Only a nudge for the latest edit can still prevent a repeat.
  const nudges = gate.nudges
    .filter((nudge) => nudge.edit === latestUiEdit(gate))
    .map((nudge) => ({ ...nudge, times: 0 }));
  return { ...gate, turn, nudges, broken: [] };
}

function addEdits(gate: Gate, { files, at }: Extract<GateEvent, { type: 'edit' }>): Gate {
  const afresh = wantsBaseline(gate);
  const number = gate.edit_count + 1;
  const paths = new Set(files.map((file) => file.path));
  const earlier = afresh ? [] : gate.edits.filter((edit) => !paths.has(edit.path));
  return {
    ...gate,
    edits: [...earlier, ...files.map((file) => ({ ...file, number }))],
    edit_count: number,
    edited_at: Math.max(at, gate.edited_at ?? 0),
    last: afresh && gate.last?.turn !== gate.turn ? undefined : gate.last,
    reported: false,
  };
}

function addCheck(gate: Gate, event: Extract<GateEvent, { type: 'check' }>): Gate {
  const { check_id: id, verdict, reason, failing, expected, target } = event.check;
  // Nothing was seen, so nothing is cleared.
  if (!target) return gate;
  const { last } = gate;
  const checked_count = Math.max(gate.checked_count, event.covers);
  const broken = brokenBesides(gate, target.device_id);
  const isBroken = failing && verdict !== 'NO_CHANGE';
  if (broken.length > 0 && !isBroken) return withFailures({ ...gate, checked_count }, broken);
  // A page that the edit left alone does not displace the picture of the one that it changed.
  const keepsImage = verdict === 'NO_CHANGE' && !failing && last?.verdict === 'PASS';
  const image = (keepsImage && last.image) || event.image;
  const outcome = { id, screen: target.device_id, verdict, reason, failing, expected, image };
  const checked: Gate = {
    ...gate,
    checked_count,
    last: { ...outcome, turn: gate.turn, unseen: false, sent_back: false },
    broken,
    reported: false,
  };
  return failing ? checked : clearEdits(checked, event.covers);
}

function approve(gate: Gate, checkId: string): Gate {
  const others = failures(gate).filter((check) => check.id !== checkId);
  if (others.length > 0) return withFailures(gate, others);
  if (gate.last?.id !== checkId) return gate;
  return clearEdits(amend(gate, { failing: false }), gate.checked_count);
}

const clearEdits = (gate: Gate, covers: number): Gate => ({
  ...gate,
  edits: gate.edits.filter((edit) => edit.number > covers),
  checked_count: Math.max(gate.checked_count, covers),
});

function verify(gate: Gate, agent: string): Step {
  const nudge = gate.nudges.find((each) => each.agent === agent) ?? { agent, times: 0, edit: 0 };
  if (nudge.times >= MAX_NUDGES_A_TURN) return { gate };
  const sendBack = (next: Gate, message: string, edit = nudge.edit): Step => {
    const others = gate.nudges.filter((each) => each !== nudge);
    const nudges = [...others, { agent, times: nudge.times + 1, edit }];
    return { gate: { ...next, nudges }, message };
  };

  const files = uncheckedUiFiles(gate);
  if (files.length > 0) {
    const edit = latestUiEdit(gate);
    return nudge.edit === edit ? { gate } : sendBack(gate, say.lookFirst(files, gate.last), edit);
  }
  const { last } = gate;
  // What the user has been told of is theirs to take up, not a later turn's.
  if (!last || last.sent_back || gate.reported) return { gate };
  const spent = amend(gate, { sent_back: true });
  if (last.failing) return sendBack(spent, say.fixFirst(last));
  const unseenPass = last.verdict === 'PASS' && last.unseen && last.turn === gate.turn;
  return unseenPass ? sendBack(spent, say.admitUnseen(last)) : { gate };
}

function reply(gate: Gate, attach: boolean): Step {
  const { last } = gate;
  const expected = gate.reported ? undefined : last?.expected;
  const word = shortfall(gate) ?? (expected && say.finishedUnchanged(expected));
  const lines = [
    word && `Glance: ${word}`,
    attach && last?.image && say.mediaLine(last.image),
  ].filter(Boolean);
  return {
    gate: { ...amend(gate, { image: undefined, expected: undefined }), reported: true },
    message: lines.join('\n\n') || undefined,
  };
}

const amend = (gate: Gate, change: Partial<LastCheck>): Gate => ({
  ...gate,
  last: gate.last && { ...gate.last, ...change },
});

const latestUiEdit = (gate: Gate): number => gate.edits.findLast((edit) => edit.sure)?.number ?? 0;
