// Which of two builds of Glance is the newer. All agree on it, so two installs never take turns.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { attempt } from './attempt.ts';
import { packageRoot, version } from './layout.ts';
import { isOlder } from './versions.ts';

/** Holds the version and the time of its source, as in `0.2.0+1767225600`. */
export const BUILD_FILE = path.join(packageRoot, 'out', 'main', 'build.txt');

/** The build that this install would start now, which an upgrade changes under a running process. */
const installedBuild = (): string =>
  attempt(() => readFileSync(BUILD_FILE, 'utf8').trim()) || version;

/** The build that this process runs. */
export const build = installedBuild();

interface App {
  version: string;
  build?: string;
}

export const isOutdated = (app: App): boolean =>
  isOlder(app.build ?? app.version, installedBuild());

export const isNewer = (app: App): boolean => isOlder(installedBuild(), app.build ?? app.version);
