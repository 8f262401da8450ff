// Which of the folders above a file is its app, going by their manifests.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { pathBelow } from '../system/paths.ts';
import { kindOf, type ProjectKind } from './kind.ts';

interface App {
  root: string;
  kind: ProjectKind;
}

/** `folders` run upwards. Only one that `mayOwn` can claim the bare pages that lie below it. */
export function findApp(folders: string[], mayOwn: (folder: string) => boolean): App | undefined {
  const marked = folders.flatMap((root) => {
    const kind = kindOf(root);
    return kind ? [{ root, kind }] : [];
  });
  const owners = marked.filter(({ root }) => mayOwn(root));
  const apps = marked
    .filter(({ root, kind }) => kind !== 'pages' || !owners.some((each) => serves(each, root)))
    .map(({ root, kind }): App => ({ root, kind: kind === 'pages' ? 'web' : kind }));

  const [nearest] = apps;
  if (nearest && standsAlone(nearest)) return nearest;
  // A phone app holds smaller projects of its own: android/, ios/, web/.
  return (
    apps.find(({ kind }) => kind === 'universal') ??
    apps.findLast(({ kind }) => kind === 'phone') ??
    apps.find(({ kind }) => kind !== 'unknown') ??
    nearest
  );
}

const standsAlone = ({ root, kind }: App): boolean =>
  (kind === 'web' || kind === 'server') && !isFlutterWeb(root);

/** Flutter's web/ has an index.html, but is the same app. */
const isFlutterWeb = (folder: string): boolean =>
  path.basename(folder) === 'web' && existsSync(path.join(folder, '..', 'pubspec.yaml'));

const SERVED_FOLDER = /(?:^|[\\/])(?:templates|views|static|public|www)(?:[\\/]|$)/;

/** Whether a folder's index.html is a page or a template of a project above it, and no site of its own. */
function serves({ root, kind }: { root: string; kind: string }, folder: string): boolean {
  const below = pathBelow(root, folder);
  if (!below) return false;
  return kind === 'web' || kind === 'pages' || (kind === 'server' && SERVED_FOLDER.test(below));
}
