import path from 'node:path';
import { plain } from '../../../../shared/text.ts';
import { defaultHermesHome } from '../../../system/homes.ts';
import { findProgram } from '../../../system/programs.ts';
import { run } from '../../../system/run.ts';
import { exists, isEnabled } from './installed.ts';

/** Hermes takes seconds to start, and far longer the first time. */
const HERMES_MS = 90_000;

type Action = 'enable' | 'disable';

/** Has the `hermes` command edit its own configuration. Returns why that failed, if it did. */
export async function switchPlugin(home: string, action: Action): Promise<string | undefined> {
  const hermes = await findProgram('hermes');
  if (!hermes) return 'the hermes command was not found';
  const args = [...(await profileFlags(home)), 'plugins', action, 'glance'];
  if (action === 'enable') args.push('--no-allow-tool-override');
  const output = await run(hermes, args, { env: { HERMES_HOME: home }, timeout: HERMES_MS }).then(
    () => 'it changed nothing',
    (error: { stderr?: Uint8Array; stdout?: Uint8Array; shortMessage?: string }) =>
      lastLine(error.stderr) ?? lastLine(error.stdout) ?? error.shortMessage ?? '',
  );
  if ((await isEnabled(home)) === (action === 'enable')) return undefined;
  return `the hermes command failed (${plain(output, 200)})`;
}

/** The same, as a person would type it. */
export async function switchCommand(home: string, action: Action): Promise<string> {
  const profile = isProfile(home) ? ['--profile', path.basename(home)] : await profileFlags(home);
  const root = isProfile(home) ? path.dirname(path.dirname(home)) : home;
  const command = `"${['hermes', ...profile, 'plugins', action, 'glance'].join(' ')}"`;
  return root === defaultHermesHome() ? command : `${command} with HERMES_HOME set to ${root}`;
}

const isProfile = (home: string) => path.basename(path.dirname(home)) === 'profiles';

/** Given a root home, Hermes would still follow `hermes profile use` into another profile. */
const profileFlags = async (home: string) =>
  (await exists(path.join(home, 'active_profile'))) ? ['--profile', 'default'] : [];

const lastLine = (output?: Uint8Array) =>
  new TextDecoder().decode(output).trim().split('\n').at(-1) || undefined;
