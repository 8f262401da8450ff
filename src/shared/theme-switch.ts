/** What code calls a switch that alone turns on a dark theme. It only makes the control worth a try. */
export const THEME_SWITCH =
  /(?:toggle|change|switch|set)[-_]?(?:theme|dark|colou?r[-_]?mode)|(?:theme|dark[-_]?(?:mode)?)[-_]?(?:toggle|switch)/i;
