import { existsSync } from 'node:fs';
import path from 'node:path';
import { frameworksOf } from '../frameworks/index.ts';
import { namesIn, readSmall } from '../system/files.ts';
import { readPackage } from './npm-package.ts';

/** `universal` is a phone app that also runs in a browser. */
export type ProjectKind = 'web' | 'server' | 'phone' | 'universal' | 'unknown';

const ALSO_WEB_PACKAGES = /^(react-native-web|@capacitor\/core|cordova-\w+)$/;
const SERVER_MANIFESTS =
  /^(pyproject\.toml|requirements\.txt|Pipfile|manage\.py|go\.mod|Cargo\.toml|Gemfile|composer\.json|mix\.exs|pom\.xml)$/;

/** What the manifests in a folder say that it is: `pages` for a bare index.html. Undefined if it has none. */
export function kindOf(folder: string): ProjectKind | 'pages' | undefined {
  const names = namesIn(folder);
  const has = (pattern: RegExp) => names.some((name) => pattern.test(name));
  const read = (pattern: RegExp) =>
    names
      .filter((name) => pattern.test(name))
      .map((name) => readSmall(path.join(folder, name)))
      .join('\n');

  const packages = has(/^package\.json$/) ? readPackage(folder).uses : [];
  const uses = (pattern: RegExp) => packages.some((name) => pattern.test(name));
  const kinds = frameworksOf(packages, []).map(({ kind }) => kind);
  if (kinds.includes('phone')) return uses(ALSO_WEB_PACKAGES) ? 'universal' : 'phone';
  if (kinds.includes('web')) return 'web';
  if (has(/^pubspec\.yaml$/)) {
    if (!/\bflutter\s*:/.test(read(/^pubspec\.yaml$/))) return 'server';
    if (!has(/^web$/)) return 'phone';
    return has(/^(ios|android)$/) ? 'universal' : 'web';
  }
  if (has(/\.xc(odeproj|workspace)$/)) return 'phone';

  const buildFiles = /^((build|settings)\.gradle(\.kts)?|Package\.swift)$/;
  const build = read(buildFiles);
  if (/android|\.iOS\(/.test(build)) return 'phone';
  if (/spring|ktor|quarkus|micronaut|vapor|hummingbird/i.test(build)) return 'server';
  if (kinds.includes('server') || has(SERVER_MANIFESTS)) return 'server';
  const hasManifest = has(/^package\.json$/) || has(buildFiles);
  if (has(/^index\.html$/)) return hasManifest ? 'web' : 'pages';
  return hasManifest ? 'unknown' : undefined;
}

/** Python needs no manifest, so its scripts beside or above a folder of templates mark a server too. */
export function isBareServer(folder: string): boolean {
  const names = namesIn(folder);
  const hasTemplates = (name: string) => existsSync(path.join(folder, name, 'templates'));
  return names.some((name) => name.endsWith('.py')) && ['.', ...names].some(hasTemplates);
}
