import path from 'node:path';
import { isInside } from '../system/paths.ts';
import { frontEndOf } from './front-end.ts';
import { findProject, type Project, unreadProject } from './project.ts';
import { hasStorybook, isStory } from './routes/stories.ts';
import { appShowing } from './workspace.ts';

/** Where work is being done, as far as that decides what to look at. */
export interface Place {
  project: Project;
  /** The project of the file, if that is a server whose work shows in `project`. */
  backEnd?: Project;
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
  const rest = { file, device: device?.trim() || undefined, remote };
  if (remote) return { project: unreadProject(fallback), ...rest };
  const own = findProject(folder, fallback);
  if (own.config.target || own.problem || (file && isStory(file) && hasStorybook(own)))
    return { project: own, ...rest };
  const frontEnd = file && frontEndOf(own, cwd);
  return frontEnd
    ? { project: frontEnd, backEnd: own, ...rest }
    : { project: appShowing(own, cwd), ...rest };
}

/** A person's place. The window has no folder, and so no project. */
export const placeAt = (cwd?: string): Place =>
  cwd ? placeOf({ cwd, remote: false }) : { project: unreadProject(''), remote: false };
