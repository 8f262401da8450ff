// The script that an agent's settings name. An upgrade rewrites it and leaves the settings alone,
// because Codex withdraws its trust from a hook whose command has changed.
import { BUILD_FILE } from '../../../system/build.ts';
import { entryPoint, plainNode } from '../../../system/layout.ts';
import { quoteForShell } from '../../../system/shell.ts';
import type { Moment } from '../vendors.ts';
import { SHORTCUT } from './shortcut.ts';

export const launcherScript = (dataDir: string): string => `#!/bin/sh
# Written by "glance install", and removed by "glance uninstall".
data=${quoteForShell(dataDir)}
node=${quoteForShell(plainNode())}
hook=${quoteForShell(entryPoint('hook'))}
cli=${quoteForShell(entryPoint('cli'))}
build_file=${quoteForShell(BUILD_FILE)}
export GLANCE_HOME="\${GLANCE_HOME:-$data}"
# This is meant for the project's own Node.
unset NODE_OPTIONS
[ "$1" = hook ] || exec "$node" "$cli" "$@"

${SHORTCUT}

payload=$(cat) || exec "$node" "$hook" "$2"
shortcut "$2" "$3" || printf %s "$payload" | "$node" "$hook" "$2"
`;

/** The programs that such a script runs. */
export function programsIn(script: string): string[] {
  const lines = script.matchAll(/^(?:node|hook|cli)='(.*)'$/gm);
  return [...lines].map(([, word = '']) => word.replaceAll(`'\\''`, "'"));
}

/** It succeeds even with Glance gone: Gemini CLI blocks a tool whose hook cannot be run. */
export const hookCommand = (launcher: string, agent: string, moment: Moment): string =>
  `${quoteForShell(launcher)} hook ${agent} ${moment} 2>/dev/null || echo '{}'`;
