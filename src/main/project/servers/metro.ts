import { realpathSync } from 'node:fs';
import { isMetroOf } from '../../capture/metro/ask.ts';
import { isInside } from '../../system/paths.ts';
import { LISTERS } from './index.ts';
import { pagePorts } from './programs.ts';

const METRO = /(?:^|[\\/])(?:expo|react-native|metro|rnx-cli|rock)(?:[\\/]|\.js$|$)/;

/** The origin of the Metro that this user runs for a project. */
export async function findMetro(root: string, signal: AbortSignal): Promise<string | undefined> {
  const project = realpathSync.native(root);
  const isNear = (cwd: string) => isInside(cwd, project) || isInside(project, cwd);
  const listeners = (await LISTERS[process.platform]?.(isNear, signal)) ?? [];
  const metros = listeners.filter(({ command }) => command.some((word) => METRO.test(word)));
  for (const { address, port } of [...Map.groupBy(metros, ({ pid }) => pid).values()].flatMap(
    pagePorts,
  )) {
    const origin = `http://${address === '::1' ? '[::1]' : '127.0.0.1'}:${port}`;
    if (await isMetroOf(origin, project, signal)) return origin;
  }
  return undefined;
}
