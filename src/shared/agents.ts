/** The agents that Glance follows through command hooks. */
export const HOOKED_AGENTS = ['claude', 'codex', 'gemini'] as const;
export type HookedAgent = (typeof HOOKED_AGENTS)[number];

export const isHookedAgent = (name: unknown): name is HookedAgent =>
  HOOKED_AGENTS.includes(name as HookedAgent);
