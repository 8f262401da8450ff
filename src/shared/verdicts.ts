export const VERDICTS = [
  'PASS',
  'NO_CHANGE',
  'ERROR_SCREEN',
  'BLANK',
  'BROKEN',
  'NO_BASELINE',
  'NO_TARGET',
] as const;

export type Verdict = (typeof VERDICTS)[number];

/** Whether something is wrong with the screen itself. */
export const isFault = (verdict: Verdict): boolean =>
  verdict === 'ERROR_SCREEN' || verdict === 'BLANK' || verdict === 'BROKEN';

/** Whether a verdict is a failure, unless it was expected. */
export const isFailing = (verdict: Verdict): boolean => verdict === 'NO_CHANGE' || isFault(verdict);

export const DEFECT_KINDS = [
  'overflow',
  'clipped',
  'overlap',
  'covered',
  'invisible',
  'broken_image',
  'junk_text',
  'unstyled',
  'failed_request',
  'emptied',
  'unreachable',
  'distorted',
  'dead_control',
] as const;

export type DefectKind = (typeof DEFECT_KINDS)[number];

export const CHANGE_KINDS = ['removed', 'added', 'text', 'recoloured', 'moved', 'changed'] as const;

export type ChangeKind = (typeof CHANGE_KINDS)[number];

export const PLATFORMS = ['ios', 'android', 'web'] as const;

export type Platform = (typeof PLATFORMS)[number];
