import path from 'node:path';
import { namesIn, readSmall } from '../system/files.ts';
import type { Project } from './project.ts';

/** The iOS bundle id in the project's Xcode project, if it builds exactly one app. */
export function bundleIdOf({ root }: Project): string | undefined {
  const settings = [root, path.join(root, 'ios')]
    .flatMap((folder) =>
      namesIn(folder)
        .filter((name) => name.endsWith('.xcodeproj'))
        .map((name) => readSmall(path.join(folder, name, 'project.pbxproj'))),
    )
    .join('\n');
  const ids = [...settings.matchAll(/PRODUCT_BUNDLE_IDENTIFIER = "?([\w.-]+)"?;/g)]
    .map((match) => match[1]!)
    .filter((id) => !/tests$/i.test(id));
  // An extension's id is its app's with a suffix.
  const apps = new Set(ids.filter((id) => !ids.some((other) => id.startsWith(`${other}.`))));
  return apps.size === 1 ? [...apps][0] : undefined;
}
