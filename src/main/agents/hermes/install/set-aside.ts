// Older plugins wait outside `plugins/`, where Hermes would find them under any folder name.
import { mkdir, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { exists, isEnabled, namesIn, olderPlugins, pluginsDir } from './installed.ts';

/** Beside an older `glance` that was enabled. It shares that switch with our plugin. */
const WAS_ENABLED = 'glance-was-enabled';

const setAsideDir = (home: string) => path.join(home, 'plugins-set-aside');

export const olderGlanceWasEnabled = (home: string): Promise<boolean> =>
  exists(path.join(setAsideDir(home), WAS_ENABLED));

export async function setAsideOlderPlugins(home: string): Promise<string[]> {
  const steps: string[] = [];
  const aside = setAsideDir(home);
  for (const name of await olderPlugins(home)) {
    await mkdir(aside, { recursive: true });
    if (name === 'glance' && (await isEnabled(home)))
      await writeFile(path.join(aside, WAS_ENABLED), '');
    const place = path.join(aside, name);
    // One that was set aside before and then installed again: the newer is the one to bring back.
    if (await exists(place)) await rename(place, `${place}~${Date.now()}`);
    await rename(path.join(pluginsDir(home), name), place);
    steps.push(`Set the older "${name}" plugin aside in ${place}; uninstalling brings it back.`);
  }
  return steps;
}

export async function bringBackOlderPlugins(home: string): Promise<string[]> {
  const steps: string[] = [];
  const aside = setAsideDir(home);
  await rm(path.join(aside, WAS_ENABLED), { force: true });
  for (const name of (await namesIn(aside)).filter((entry) => !/^\.|~\d+$/.test(entry))) {
    const [waiting, place] = [path.join(aside, name), path.join(pluginsDir(home), name)];
    if (await exists(place)) {
      steps.push(`Left the older "${name}" plugin in ${waiting}, because ${place} is in its way.`);
    } else {
      await mkdir(pluginsDir(home), { recursive: true });
      await rename(waiting, place);
      steps.push(`Brought the older "${name}" plugin back.`);
    }
  }
  await rmdir(aside).catch(() => {});
  return steps;
}
