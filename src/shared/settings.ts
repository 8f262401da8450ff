import { z } from 'zod';
import { EDITOR_SCHEMES } from './labels.ts';

/** The user's settings. No project file and no agent can change them. */
export const Settings = z.strictObject({
  vision: z.boolean().describe('Show the agent the image of a check'),
  attach: z.boolean().describe("Attach the compare image to the agent's final reply"),
  target: z.string().min(1).nullable().describe('The pinned target: a UDID, a serial or a URL'),
  allowed_hosts: z.array(z.string()).describe('Hosts beyond loopback that an agent may name'),
  browser: z.string().min(1).nullable().describe('The path of Chrome, Chromium or Edge'),
  storage_state: z.string().min(1).nullable().describe('A saved Playwright storage state'),
  cdp_url: z.string().min(1).nullable().describe('Your own browser, to capture its tabs over CDP'),
  retention_days: z.int().positive().nullable().describe('Days to keep history; null keeps all'),
  retention_mb: z.int().positive().nullable().describe('Megabytes of images to keep; null for all'),
  defects: z.enum(['fail', 'warn', 'off']).describe('What a new defect on a web page does'),
  try_controls: z.boolean().describe("Click an edit's controls in a sealed page"),
  turn_details: z.boolean().describe("Keep each turn's prompt, reply and diffs"),
  editor: z
    .enum(EDITOR_SCHEMES)
    .nullable()
    .describe('The editor that opens a file; null for the first found'),
  notifications: z.boolean().describe('Notify of a failing check while the window is unfocused'),
});
export type Settings = z.infer<typeof Settings>;

export const DEFAULT_SETTINGS: Settings = {
  vision: true,
  attach: true,
  target: null,
  allowed_hosts: [],
  browser: null,
  storage_state: null,
  cdp_url: null,
  retention_days: 30,
  retention_mb: 2048,
  defects: 'fail',
  try_controls: true,
  turn_details: true,
  editor: null,
  notifications: true,
};
