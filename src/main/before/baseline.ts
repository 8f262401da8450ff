// A baseline as a session stores it. A new field needs a default.
import { z } from 'zod';

/** The files of a snapshot in the store. `details` holds all else that is known of it. */
export const StoredSnapshot = z.object({
  /** A hash of the frame. */
  id: z.string(),
  image: z.string(),
  details: z.string(),
  tree: z.string().optional(),
  /** The version of the login that it was taken with, if that may not be its baseline's. */
  login: z.string().optional(),
});
export type StoredSnapshot = z.infer<typeof StoredSnapshot>;

/** An app as it was at one time. A site's views are drawn from the recording. */
export const Baseline = z.object({
  at: z.number(),
  /** What the pages' clocks were set to, which the after needs too. */
  clock: z.number().optional(),
  recording: z.string().optional(),
  /** The version of the login that it was taken with. */
  login: z.string().optional(),
  /** By view key. */
  snapshots: z.record(z.string(), StoredSnapshot),
});
export type Baseline = z.infer<typeof Baseline>;
