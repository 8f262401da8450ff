import path from 'node:path';
import type { Caller } from '../../shared/contract/agent.ts';
import { findProject, isInside, type Project, unreadProject } from '../project/project.ts';

/** Where work is being done, as far as that decides what to look at. */
export interface Place {
  project: Project;
  /** The file being edited, if there is one. */
  file?: string;
  /** Hermes' `device` setting. */
  device?: string;
  remote: boolean;
}

export type Whereabouts = Pick<Caller, 'cwd' | 'device' | 'remote'>;

export function placeOf({ cwd, device, remote }: Whereabouts, file?: string): Place {
  const folder = file ? path.dirname(file) : cwd;
  const fallback = isInside(folder, cwd) ? cwd : folder;
  const project = remote ? unreadProject(fallback) : findProject(folder, fallback);
  return { project, file, device: device?.trim() || undefined, remote };
}
