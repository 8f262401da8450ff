import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { plain } from '../../../../shared/text.ts';
import { defaultHermesHome, hermesProfileAt } from '../../../system/homes.ts';
import { findProgram } from '../../../system/programs.ts';
import { exists, isEnabled } from './installed.ts';

type Action = 'enable' | 'disable';

/** Hears of a slow step as it goes, a line at a time. */
export type Progress = (line: string) => void;

/** Has the `hermes` command edit its own configuration. Returns why that failed, if it did. */
export async function switchPlugin(
  home: string,
  action: Action,
  progress?: Progress,
): Promise<string | undefined> {
  const hermes = await findProgram('hermes');
  if (!hermes) return 'the hermes command was not found';
  const args = [...(await profileFlags(home)), 'plugins', action, 'glance'];
  if (action === 'enable') args.push('--no-allow-tool-override');
  progress?.(
    `Asking Hermes to ${action} the plugin. It may download packages, which takes a while…`,
  );
  // Newer Hermes changes its installed packages here, and one ended midway may be left broken.
  // So unlike every other program that Glance runs, this has no time limit and may outlive us.
  const child = execa(hermes, args, {
    env: { HERMES_HOME: home, PYTHONUNBUFFERED: '1' },
    stdin: 'ignore',
    all: true,
    cleanup: false,
    reject: false,
  });
  let lastLine = '';
  for await (const line of child.iterable({ from: 'all' })) {
    if (!line.trim()) continue;
    lastLine = plain(stripVTControlCharacters(line), 200);
    progress?.(lastLine);
  }
  const { failed, shortMessage = '' } = await child;
  if ((await isEnabled(home)) === (action === 'enable')) return undefined;
  const cause = failed ? lastLine || plain(shortMessage, 200) : 'it changed nothing';
  return `the hermes command failed (${cause})`;
}

/** The same, as a person would type it. */
export async function switchCommand(home: string, action: Action): Promise<string> {
  const { root, name } = hermesProfileAt(home);
  const profile = name ? ['--profile', name] : await profileFlags(home);
  const command = `"${['hermes', ...profile, 'plugins', action, 'glance'].join(' ')}"`;
  return root === defaultHermesHome() ? command : `${command} with HERMES_HOME set to ${root}`;
}

/** Given a root home, Hermes would still follow `hermes profile use` into another profile. */
const profileFlags = async (home: string) =>
  (await exists(path.join(home, 'active_profile'))) ? ['--profile', 'default'] : [];
