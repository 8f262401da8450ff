import { isDown } from '../capture/loopback.ts';
import { isInside } from '../system/paths.ts';
import { findProject, isOtherCheckout, type Project } from './project.ts';

/** Of the servers that a terminal announced: the project's own, likeliest first, and one that may also serve it. */
export async function announcedFor(
  project: Project,
  announced: Array<{ url: string; rank: number; folder: string }>,
): Promise<{ own: string[]; neighbour?: string }> {
  // A test run announces servers too, and they are gone when it ends.
  const down = await Promise.all(announced.map(({ url }) => isDown(new URL(url))));
  const servers = announced
    .filter((_server, index) => !down[index])
    .toSorted((a, b) => b.rank - a.rank)
    .map(({ url, folder }) => ({ url, owner: findProject(folder) }));
  const mayServe = (owner: Project) =>
    !owner.marked ||
    (!isOtherCheckout(owner, project) &&
      (isInside(project.root, owner.root) ||
        isInside(owner.root, project.root) ||
        (owner.kind === 'web' && owner.top === project.top)));
  return {
    own: servers.flatMap(({ url, owner }) => (owner.root === project.root ? url : [])).reverse(),
    // A phone app's neighbours are its back end or its web site, not the app itself.
    neighbour: servers.findLast(({ owner }) => project.kind !== 'universal' && mayServe(owner))
      ?.url,
  };
}
