// Whether an agent is connected, going by its settings.
import { existsSync, readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { HookedAgent } from '../../../../shared/agents.ts';
import { messageOf } from '../../../../shared/errors.ts';
import { attempt } from '../../../system/attempt.ts';
import { changesFor } from './changes.ts';
import { programsIn } from './launcher.ts';
import { type SettingsFiles, type Obstacle, obstaclesIn } from './obstacles.ts';
import type { AgentPaths } from './agent-paths.ts';
import { readSettings } from './settings-file.ts';

type Connection = { state: 'connected' | 'unconnected' } | ({ state: 'faulty' } & Obstacle);

/** A fault is the first thing that keeps the connection from working. */
export async function connectionOf(agent: HookedAgent, paths: AgentPaths): Promise<Connection> {
  const script = attempt(() => readFileSync(paths.launcher, 'utf8'));
  const fix = `Run "glance install ${agent}", then restart the agent.`;
  try {
    const files = await readFiles(paths);
    /** The first file that connecting, or disconnecting, would change. */
    const firstChanged = (connect: boolean) =>
      [...changesFor(agent, paths, connect)].find(([file, change]) => {
        const { content } = file === paths.hooks ? files.hooks : files.servers;
        return !isDeepStrictEqual(change(content), content);
      })?.[0];
    if (!firstChanged(false)) return { state: 'unconnected' };

    const gone = script ? programsIn(script).find((file) => !existsSync(file)) : paths.launcher;
    if (gone) return { state: 'faulty', detail: `Its hooks run ${gone}, which is gone.`, fix };
    const stale = firstChanged(true);
    if (stale) {
      const detail = `Glance's entries in ${stale} are incomplete, or those of another version.`;
      return { state: 'faulty', detail, fix };
    }
    const [obstacle] = obstaclesIn(agent, files);
    return obstacle ? { state: 'faulty', ...obstacle } : { state: 'connected' };
  } catch (error) {
    // A broken file is no fault of Glance's in an agent that was never connected.
    if (!script) return { state: 'unconnected' };
    return { state: 'faulty', detail: messageOf(error), fix: 'Correct that file.' };
  }
}

export async function readFiles(paths: AgentPaths): Promise<SettingsFiles> {
  const hooks = await readSettings(paths.hooks);
  const servers = paths.servers === paths.hooks ? hooks : await readSettings(paths.servers);
  return { hooks, servers };
}
