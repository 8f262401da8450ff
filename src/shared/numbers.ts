export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));

export const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** NaN if there are no values. */
export const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? NaN;

export const median = (values: number[]): number => quantile(values, 0.5);
