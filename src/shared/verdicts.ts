export const VERDICTS = [
  'PASS',
  'NO_CHANGE',
  'ERROR_SCREEN',
  'BLANK',
  'NO_BASELINE',
  'NO_TARGET',
] as const;

export type Verdict = (typeof VERDICTS)[number];

export const CHANGE_KINDS = ['removed', 'added', 'text', 'recoloured', 'moved', 'changed'] as const;

export type ChangeKind = (typeof CHANGE_KINDS)[number];

export const PLATFORMS = ['ios', 'android', 'web'] as const;

export type Platform = (typeof PLATFORMS)[number];
