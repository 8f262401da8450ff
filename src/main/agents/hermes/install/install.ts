import { rm } from 'node:fs/promises';
import path from 'node:path';
import { GlanceError, messageOf } from '../../../../shared/errors.ts';
import { plain } from '../../../../shared/text.ts';
import { version } from '../../../system/layout.ts';
import { isOlder } from '../../../system/versions.ts';
import { exists, installedVersion, isEnabled, pluginDir } from './installed.ts';
import { launchRecord, copyPlugin, removePlugin } from './plugin-files.ts';
import { bringBackOlderPlugins, olderGlanceWasEnabled, setAsideOlderPlugins } from './set-aside.ts';
import { type Progress, switchCommand, switchPlugin } from './switch.ts';

const RESTART = 'Restart Hermes, and its gateway if one is running, for this to take effect.';

/** Installs or upgrades the plugin. Returns what was done and what is left to do, as sentences. */
export const installPlugin = (hermesHome: string, progress?: Progress): Promise<string[]> =>
  withHomeInErrors('install the plugin in', hermesHome, async (home) => {
    const before = await installedVersion(home);
    if (before && isOlder(version, before)) {
      throw new GlanceError(
        `The plugin in ${home} (${plain(before, 40)}) is newer than this Glance (${version}), so it ` +
          'was left as it is. Upgrade Glance, or run "glance uninstall hermes" first to go back.',
      );
    }
    const steps = await setAsideOlderPlugins(home);
    const changed = await copyPlugin(home);
    const folder = pluginDir(home);
    if (before === undefined) steps.push(`Installed the plugin in ${folder}.`);
    else if (changed) steps.push(`Updated the plugin in ${folder} to ${version}.`);
    else steps.push(`The plugin in ${folder} is up to date.`);
    steps.push(`Recorded how to start the app in ${launchRecord(home)}.`);

    const wasEnabled = await isEnabled(home);
    if (!wasEnabled) steps.push(await enable(home, progress));
    return changed || !wasEnabled ? [...steps, RESTART] : steps;
  });

/** Undoes the install. The history stays. */
export const uninstallPlugin = (hermesHome: string, progress?: Progress): Promise<string[]> =>
  withHomeInErrors('uninstall the plugin from', hermesHome, async (home) => {
    const steps: string[] = [];
    const folder = pluginDir(home);
    const installed = (await installedVersion(home)) !== undefined;
    if (installed) {
      // Hermes disables only a plugin that is still there.
      if ((await isEnabled(home)) && !(await olderGlanceWasEnabled(home))) {
        steps.push(await disable(home, progress));
      }
      await removePlugin(home);
      const spared = (await exists(folder))
        ? ', and left the files there that are not its own'
        : '';
      steps.push(`Removed the plugin from ${folder}${spared}.`);
    } else {
      steps.push(`The plugin is not installed in ${home}.`);
    }
    await rm(launchRecord(home), { force: true });
    steps.push(...(await bringBackOlderPlugins(home)));
    return installed ? [...steps, 'Kept the history.', RESTART] : steps;
  });

async function enable(home: string, progress?: Progress): Promise<string> {
  const failure = await switchPlugin(home, 'enable', progress);
  if (!failure) return 'Enabled it in Hermes.';
  return `It is not enabled yet, because ${failure}; run ${await switchCommand(home, 'enable')}.`;
}

async function disable(home: string, progress?: Progress): Promise<string> {
  const failure = await switchPlugin(home, 'disable', progress);
  if (!failure) return 'Disabled it in Hermes.';
  const config = path.join(home, 'config.yaml');
  return `"glance" is still listed under plugins.enabled in ${config}, because ${failure}; you can delete that line.`;
}

async function withHomeInErrors(
  what: string,
  home: string,
  work: (home: string) => Promise<string[]>,
) {
  try {
    return await work(path.resolve(home));
  } catch (error) {
    if (error instanceof GlanceError) throw error;
    throw new GlanceError(`Glance could not ${what} ${home}: ${messageOf(error)}.`, {
      cause: error,
    });
  }
}
