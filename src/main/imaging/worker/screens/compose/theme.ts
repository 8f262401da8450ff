import type { ChangeKind, DefectKind } from '../../../../../shared/verdicts.ts';
import type { Judgement } from '../../../../judge/types.ts';

export const FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";

export const COLOURS = {
  canvas: '#16181d',
  outline: '#4a505c',
  caption: '#c9ced8',
  highlight: '#e5202e',
  white: '#ffffff',
};

/** Each is dark enough for white text. */
export const VERDICT_COLOURS: Record<Judgement['verdict'], string> = {
  PASS: '#17713a',
  NO_CHANGE: '#8f5a00',
  ERROR_SCREEN: '#b3202a',
  BLANK: '#6539b5',
  BROKEN: '#b3202a',
  NO_BASELINE: '#3f4b60',
};

/** Every box is red, so its line and the caption tell the kind. */
export const KIND_DASHES: Partial<Record<ChangeKind | DefectKind, string>> = {
  removed: '8 4',
  moved: '2 4',
};
