import { globSync } from 'node:fs';
import path from 'node:path';
import { isInside } from '../system/paths.ts';
import { readPackage } from './npm-package.ts';
import { findProject, type Project, unreadProject } from './project.ts';

/** Where work is being done, as far as that decides what to look at. */
export interface Place {
  project: Project;
  /** The file being edited, if there is one. */
  file?: string;
  /** A target that the user named in the agent's own settings. */
  device?: string;
  remote: boolean;
}

/** What an agent's event says of where it works. */
interface Whereabouts {
  cwd: string;
  device?: string | null;
  remote: boolean;
}

/** An agent's place: the project of the file that it edits, or else of its working folder. */
export function placeOf({ cwd, device, remote }: Whereabouts, file?: string): Place {
  const folder = file ? path.dirname(file) : cwd;
  const fallback = isInside(folder, cwd) ? cwd : folder;
  const project = remote ? unreadProject(fallback) : appShowing(findProject(folder, fallback), cwd);
  return { project, file, device: device?.trim() || undefined, remote };
}

/** A person's place. The window has no folder, and so no project. */
export const placeAt = (cwd?: string): Place =>
  cwd ? placeOf({ cwd, remote: false }) : { project: unreadProject(''), remote: false };

/** A package of a monorepo has no screen of its own: it shows in an app that uses it. */
function appShowing(project: Project, cwd: string): Project {
  const { root, top, config, problem } = project;
  if (root === top || config.target || problem) return project;
  const { name } = readPackage(root);
  if (name === undefined) return project;
  const exclude = (each: string) => each.includes('node_modules');
  const apps = globSync(['package.json', '*/package.json', '*/*/package.json'], {
    cwd: top,
    exclude,
  })
    .map((manifest) => path.resolve(top, manifest, '..'))
    .filter((folder) => readPackage(folder).uses.includes(name))
    .map((folder) => findProject(folder))
    .filter(({ kind, config }) => kind !== 'unknown' || config.target);
  return (
    apps.find((app) => isInside(cwd, app.root)) ??
    apps.find((app) => app.config.target) ??
    apps[0] ??
    project
  );
}
