// Whether an agent is connected, going by its settings.
import { existsSync, readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { HookedAgent } from '../../../../shared/agents.ts';
import { messageOf } from '../../../../shared/errors.ts';
import { attempt } from '../../../system/attempt.ts';
import { changesFor } from './changes.ts';
import { namedIn } from './launcher.ts';
import { type Files, type Obstacle, obstaclesIn } from './obstacles.ts';
import type { Places } from './places.ts';
import { readSettings } from './settings-file.ts';

export type Connection = { state: 'connected' | 'unconnected' } | ({ state: 'faulty' } & Obstacle);

/** A fault is the first thing that keeps the connection from working. */
export async function connectionOf(agent: HookedAgent, places: Places): Promise<Connection> {
  const script = attempt(() => readFileSync(places.launcher, 'utf8'));
  const fix = `Run "glance install ${agent}", then restart the agent.`;
  try {
    const files = await readFiles(places);
    /** The first file that connecting, or disconnecting, would change. */
    const firstChanged = (connect: boolean) =>
      [...changesFor(agent, places, connect)].find(([file, change]) => {
        const { content } = file === places.hooks ? files.hooks : files.servers;
        return !isDeepStrictEqual(change(content), content);
      })?.[0];
    if (!firstChanged(false)) return { state: 'unconnected' };

    const gone = script ? namedIn(script).find((file) => !existsSync(file)) : places.launcher;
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

export async function readFiles(places: Places): Promise<Files> {
  const hooks = await readSettings(places.hooks);
  const servers = places.servers === places.hooks ? hooks : await readSettings(places.servers);
  return { hooks, servers };
}
