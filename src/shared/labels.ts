import type { ControlOutcome } from './controls.ts';
import type { Outcome } from './turn.ts';
import type { ChangeKind, DefectKind, Verdict } from './verdicts.ts';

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

export const DEFECT_LABELS: Record<DefectKind, string> = {
  overflow: 'Overflows',
  clipped: 'Cut off',
  overlap: 'Overlaps',
  covered: 'Covered',
  invisible: 'Unreadable',
  broken_image: 'Broken image',
  junk_text: 'Junk text',
  unstyled: 'Unstyled',
  failed_request: 'Failed request',
  emptied: 'Emptied',
  unreachable: 'Out of reach',
  distorted: 'Distorted',
  dead_control: 'Dead control',
};

export const CONTROL_LABELS: Record<ControlOutcome, string> = {
  same: 'As before',
  changed: 'Changed',
  new: 'New',
  dead: 'Dead',
  throws: 'Throws',
  broken: 'Shows a fault',
};

export const OUTCOME_LABELS: Record<Outcome, string> = {
  working: 'At work',
  failing: 'Failing',
  unchecked: 'Not checked',
  mended: 'Mended',
  passed: 'Passed',
};

/** Why a file's diff is not shown. */
export const WITHHELD_LABELS = {
  secret: 'The diff was not kept, because it may hold a secret.',
  large: 'The diff was too large to keep.',
  off: 'Keeping diffs was turned off.',
};

/** Editors, by the scheme of their links, in the order in which they are looked for. */
export const EDITOR_SCHEMES = ['vscode', 'cursor', 'windsurf', 'zed', 'vscodium', 'idea'] as const;
export type Editor = (typeof EDITOR_SCHEMES)[number];

export const EDITORS: Record<Editor, string> = {
  vscode: 'Visual Studio Code',
  cursor: 'Cursor',
  windsurf: 'Windsurf',
  zed: 'Zed',
  vscodium: 'VSCodium',
  idea: 'IntelliJ IDEA',
};

const AGENTS = new Map([
  ['hermes', 'Hermes'],
  ['claude', 'Claude Code'],
  ['codex', 'Codex'],
  ['gemini', 'Gemini CLI'],
]);

export const agentName = (agent: string): string => AGENTS.get(agent) ?? agent;

/** The inbox's count as a badge gives it. Empty for none. */
export const countLabel = (count: number): string => (count > 99 ? '99+' : `${count || ''}`);

/** Such as `12 px down, 4 px left`. */
export function describeDistance({ dx, dy }: { dx: number; dy: number }): string {
  const leg = (pixels: number, back: string, on: string) =>
    pixels === 0 ? [] : `${Math.abs(pixels)} px ${pixels < 0 ? back : on}`;
  return [leg(dy, 'up', 'down'), leg(dx, 'left', 'right')].flat().join(', ');
}
