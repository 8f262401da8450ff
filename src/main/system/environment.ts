// Whoever starts the app may hold API keys in its environment. The app outlives that caller and
// runs a browser, so it inherits only what it needs to find and run its tools.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { packageRoot } from './layout.ts';

/** Names by purpose. The plugin starts the app by the same list. */
const ALLOW_LIST = path.join(packageRoot, 'plugin', 'environment.json');

/** The variables of `env` that are on the allow-list or among `also`, where `*` is any ending. */
export function inheritedEnvironment(
  also: string[] = [],
  env: NodeJS.ProcessEnv = process.env,
): Record<string, string> {
  const byPurpose = JSON.parse(readFileSync(ALLOW_LIST, 'utf8')) as Record<string, string[]>;
  const allowed = [...Object.values(byPurpose).flat(), 'GLANCE_*', ...also];
  const inherited: Record<string, string> = {};
  for (const [spelt, value] of Object.entries(env)) {
    const name = spelt.toUpperCase();
    if (value === undefined || !allowed.some((pattern) => matches(name, pattern))) continue;
    // Hermes points these into a profile, which it prunes, at a path too long for a socket.
    if (/^(TMPDIR|TEMP|TMP)$/.test(name) && value === env.HERMES_SCRATCH_DIR) continue;
    inherited[spelt] = name.endsWith('_PROXY') ? withoutLogin(value) : value;
  }
  return inherited;
}

const matches = (name: string, pattern: string): boolean =>
  pattern.endsWith('*') ? name.startsWith(pattern.slice(0, -1)) : name === pattern;

/** Chromium takes no password from a proxy's address. */
const withoutLogin = (proxy: string): string => proxy.replace(/^(\w+:\/\/)?.*@/, '$1');
