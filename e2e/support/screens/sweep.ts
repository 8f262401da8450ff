/** The first `count` cases in a test run, and all of them under `npm run eval -- devices`. */
export const sweep = <Case>(cases: readonly Case[], count = 1): Case[] =>
  cases.slice(0, process.env.GLANCE_SWEEP ? undefined : count);
