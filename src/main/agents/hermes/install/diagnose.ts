import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import type { Finding } from '../../../../shared/doctor.ts';
import { plain } from '../../../../shared/text.ts';
import { version } from '../../../system/layout.ts';
import { isOlder } from '../../../system/versions.ts';
import { hermesVersion, TESTED_HERMES } from './hermes-version.ts';
import { exists, installedVersion, isEnabled, olderPlugins, pluginDir } from './installed.ts';
import { launchRecord } from './plugin-files.ts';
import { switchCommand } from './switch.ts';

const REINSTALL = 'Run "glance install hermes", then restart Hermes.';
/** As `requires_hermes` in the manifest says. */
const OLDEST_HERMES = '0.19';

/**
 * The first thing that keeps the plugin from working in this home, or that nothing does. A `note`
 * means that it is not installed, and only `ok` that Hermes is connected.
 */
export async function diagnosePlugin(hermesHome: string): Promise<Finding> {
  const home = path.resolve(hermesHome);
  const finding = (status: Finding['status'], detail: string, fix?: string): Finding => ({
    id: 'plugin',
    title: 'Hermes plugin',
    status,
    detail,
    ...(fix && { fix }),
  });
  const installed = await installedVersion(home);
  const older = (await olderPlugins(home)).map((name) => `"${plain(name)}"`).join(' and ');

  if (installed === undefined) {
    const instead = older ? `, which has the older ${older} instead` : '';
    return finding('note', `It is not installed in ${home}${instead}.`, REINSTALL);
  }
  if (older) {
    const detail = `The older ${older} is installed too, and Hermes hears only one plugin's notes.`;
    return finding('fault', detail, REINSTALL);
  }
  if (installed !== version) {
    const detail = `The plugin (${plain(installed)}) and the app (${version}) do not match.`;
    const upgrade = 'Upgrade Glance, then run "glance stop".';
    return finding('fault', detail, isOlder(version, installed) ? upgrade : REINSTALL);
  }
  if (!(await isEnabled(home))) {
    const fix = `Run ${await switchCommand(home, 'enable')}, then restart Hermes.`;
    return finding('fault', `It is installed in ${home}, but not enabled.`, fix);
  }
  const gone = await missingFromLaunch(home);
  if (gone) return finding('fault', `It starts the app with ${gone}, which is gone.`, REINSTALL);
  const hermes = await hermesVersion(home);
  const versions = `Hermes ${plain(hermes ?? 'of an unknown version', 40)}; tested with ${TESTED_HERMES}.`;
  if (hermes && isOlder(hermes, OLDEST_HERMES)) {
    return finding(
      'fault',
      `The plugin needs Hermes ${OLDEST_HERMES} or later. This is ${versions}`,
      'Upgrade Hermes.',
    );
  }
  return finding(
    'ok',
    `Version ${version} is installed in ${pluginDir(home)} and enabled.\n${versions}`,
  );
}

/** With no record at all, as after `hermes plugins install`, the plugin finds the command itself. */
async function missingFromLaunch(home: string): Promise<string | undefined> {
  const Launch = z.object({ command: z.array(z.string()) });
  const { command } = await readFile(launchRecord(home), 'utf8')
    .then((text) => Launch.parse(JSON.parse(text)))
    .catch(() => ({ command: [] }));
  for (const part of command) if (path.isAbsolute(part) && !(await exists(part))) return part;
  return undefined;
}
