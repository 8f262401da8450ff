export const VERDICTS = [
  'PASS',
  'NO_CHANGE',
  'ERROR_SCREEN',
  'BLANK',
  'NO_BASELINE',
  'NO_TARGET',
] as const;

export type Verdict = (typeof VERDICTS)[number];

/** Whether a verdict is a failure, unless the lack of change was expected. */
export const isFailing = (verdict: Verdict): boolean =>
  verdict === 'NO_CHANGE' || verdict === 'ERROR_SCREEN' || verdict === 'BLANK';

export const CHANGE_KINDS = ['removed', 'added', 'text', 'recoloured', 'moved', 'changed'] as const;

export type ChangeKind = (typeof CHANGE_KINDS)[number];

export const PLATFORMS = ['ios', 'android', 'web'] as const;

export type Platform = (typeof PLATFORMS)[number];
