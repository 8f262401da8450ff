import type { operations } from './worker/operations.ts';

export type Operations = typeof operations;
export type Operation = keyof Operations;

export interface Job {
  id: number;
  operation: Operation;
  request: unknown;
}

export type Outcome = { id: number; result: unknown } | { id: number; failure: string };
