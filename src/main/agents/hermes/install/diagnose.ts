import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import type { Finding } from '../../../../shared/doctor.ts';
import { plain } from '../../../../shared/text.ts';
import { version } from '../../../system/layout.ts';
import { exists, installedVersion, isEnabled, olderPlugins, pluginDir } from './installed.ts';
import { launchRecord } from './place.ts';
import { switchCommand } from './switch.ts';

const REINSTALL = 'Run "glance install hermes", then restart Hermes.';

/** The first thing that keeps the plugin from working in this home, or that nothing does. */
export async function diagnosePlugin(hermesHome: string): Promise<Finding> {
  const home = path.resolve(hermesHome);
  const finding = (status: Finding['status'], detail: string, fix?: string): Finding => ({
    ...{ id: 'plugin', title: 'Hermes plugin', status, detail },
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
    return finding('fault', detail, REINSTALL);
  }
  if (!(await isEnabled(home))) {
    const fix = `Run ${await switchCommand(home, 'enable')}, then restart Hermes.`;
    return finding('fault', `It is installed in ${home}, but not enabled.`, fix);
  }
  const gone = await missingFromLaunch(home);
  if (gone) return finding('fault', `It starts the app with ${gone}, which is gone.`, REINSTALL);
  return finding('ok', `Version ${version} is installed in ${pluginDir(home)} and enabled.`);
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
