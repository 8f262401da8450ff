import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { defaultHermesHome } from '../../../system/homes.ts';
import { findProgram } from '../../../system/programs.ts';
import { namesIn } from './installed.ts';

/** The one that the tests run, which requirements-dev.txt pins. */
export const TESTED_HERMES = '0.19.0';

/** Read from its Python environment, because `hermes --version` goes online to look for updates. */
export async function hermesVersion(home: string): Promise<string | undefined> {
  const command = await findProgram('hermes');
  const environments = [
    ...(command ? [path.resolve(await realpath(command), '..', '..')] : []),
    // Where Hermes' installer puts it. The command may then be a script that only leads there.
    ...[home, defaultHermesHome()].map((root) => path.join(root, 'hermes-agent', 'venv')),
  ];
  for (const environment of environments) {
    const lib = path.join(environment, process.platform === 'win32' ? 'Lib' : 'lib');
    for (const python of ['', ...(await namesIn(lib)).filter((name) => /^python\d/.test(name))]) {
      for (const name of await namesIn(path.join(lib, python, 'site-packages'))) {
        const version = /^hermes_agent-(.+)\.dist-info$/.exec(name)?.[1];
        // A checkout that is between releases calls itself 0.0.0.
        if (version) return version === '0.0.0' ? undefined : version;
      }
    }
  }
  return undefined;
}
