import type { ChangeKind, Verdict } from './verdicts.ts';

/** Each verdict as a person reads it. */
export const VERDICT_LABELS: Record<Verdict, string> = {
  PASS: 'Pass',
  NO_CHANGE: 'No change',
  ERROR_SCREEN: 'Error screen',
  BLANK: 'Blank',
  BROKEN: 'Broken',
  NO_BASELINE: 'No baseline',
  NO_TARGET: 'No target',
};

export const CHANGE_LABELS: Record<ChangeKind, string> = {
  removed: 'Removed',
  added: 'Added',
  text: 'Text',
  recoloured: 'Recoloured',
  moved: 'Moved',
  changed: 'Changed',
};

const AGENTS = new Map([
  ['hermes', 'Hermes'],
  ['claude', 'Claude Code'],
  ['codex', 'Codex'],
  ['gemini', 'Gemini CLI'],
]);

export const agentName = (agent: string): string => AGENTS.get(agent) ?? agent;
