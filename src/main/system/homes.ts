import os from 'node:os';
import path from 'node:path';

type Environment = NodeJS.ProcessEnv;

export const expandHome = (file: string): string =>
  file.replace(/^~(?=$|[\\/])/, () => os.homedir());

export function defaultHermesHome(env: Environment = process.env): string {
  return process.platform === 'win32' && env.LOCALAPPDATA
    ? path.join(env.LOCALAPPDATA, 'hermes')
    : path.join(os.homedir(), '.hermes');
}

export const hermesHome = (env: Environment = process.env): string =>
  env.HERMES_HOME ? path.resolve(expandHome(env.HERMES_HOME)) : defaultHermesHome(env);

/** A Hermes profile is a whole home at `<root>/profiles/<name>`. The root is the default one. */
export function hermesProfileAt(home: string): { root: string; name?: string } {
  const isNamed = path.basename(path.dirname(home)) === 'profiles';
  return isNamed
    ? { root: path.resolve(home, '..', '..'), name: path.basename(home) }
    : { root: home };
}

export const dataDirOf = (home: string): string => path.join(home, 'plugin-data', 'glance');

export const dataDir = (env: Environment = process.env): string =>
  env.GLANCE_HOME ? path.resolve(expandHome(env.GLANCE_HOME)) : dataDirOf(hermesHome(env));
