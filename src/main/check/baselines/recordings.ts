import path from 'node:path';
import type { Recording } from '../../capture/web/recording/index.ts';
import { writtenSince } from '../../project/changes/walk.ts';
import type { Project } from '../../project/project.ts';
import type { Baseline } from '../../session/state.ts';
import { isInside } from '../../system/paths.ts';
import type { Services } from '../services.ts';

/** It only tells which page to look at first. */
const SCAN_LIMIT_MS = 3000;

/** The recordings of some baselines that have not expired. */
export const recordingsOf = ({ targets }: Services, baselines: Baseline[]): Recording[] =>
  [...new Set(baselines.map(({ recording }) => recording))].flatMap(
    (id) => (id && targets.recordings.get(id)) || [],
  );

/** No hook tells of a person's edits. This finds them, and tells the baseline's recording. */
export async function editsByHand(services: Services, project: Project, baseline: Baseline) {
  const scan = () => writtenSince(project.top, baseline.at, AbortSignal.timeout(SCAN_LIMIT_MS));
  const written = project.marked ? await scan().catch(() => []) : [];
  const files = written.filter((file) => !isInside(file, services.dataDir));
  // Told of a file that it cannot place, a recording takes nothing new for a before.
  const edited = files.length > 0 ? files : [path.join(project.root, 'unknown')];
  for (const each of recordingsOf(services, [baseline])) each.edited(edited, services.now());
  return files;
}
