import { z } from 'zod';

export const Finding = z.object({
  /**
   * `data`, `settings`, `targets`, `capture`, `browser`, `ffmpeg`, `plugin`, `terminal`, `log`,
   * `claude`, `codex`, `gemini` or `agents`.
   */
  id: z.string(),
  title: z.string(),
  /** A `note` is something missing that not everyone needs. */
  status: z.enum(['ok', 'note', 'fault']),
  detail: z.string(),
  fix: z.string().optional(),
  /** The test capture, as a small data URL, and how long it took. */
  shot: z.object({ data_url: z.string(), ms: z.number() }).optional(),
});
export type Finding = z.infer<typeof Finding>;
