import type { ToolCall } from '../call.ts';
import type { Version } from '../file/version.ts';
import { freshFiles } from './fresh-files.ts';
import { mentionsIn } from './mentions.ts';
import { isMediaName } from './spellings.ts';
import { byProductsOf } from './written.ts';

/** A name may be of any old file, so it counts only if that changed this lately. */
const NAMED_WITHIN_MS = 5 * 60_000;
/** A file that was seen written is new even after a long render, unless it was only moved or unpacked. */
const WRITTEN_WITHIN_MS = 60 * 60_000;

/**
 * The media that a call made, newest first, so that outputs lead. Nothing, and no work, for a call
 * that neither names nor wrote any. `earlierCwd` is where the call before it left the agent.
 */
export function madeBy(
  call: ToolCall,
  origin: { project: string | null },
  earlierCwd?: string,
): Promise<Version[]> | undefined {
  const mentions = mentionsIn(call, earlierCwd);
  const written = [...call.written, ...(call.rewritten ?? [])].filter(isMediaName);
  if (mentions.length + written.length === 0) return undefined;
  // Read only now, since a caller may have to search for the project.
  const isByProduct = byProductsOf(call, origin.project ?? call.cwd);
  const own = written.filter((file) => !isByProduct(file)).map((file) => [file]);
  return Promise.all([
    freshFiles(mentions, NAMED_WITHIN_MS),
    freshFiles(own, WRITTEN_WITHIN_MS),
  ]).then(([named, seen]) => {
    const all = [...seen, ...named.filter(({ path }) => !isByProduct(path))];
    const byRealPath = new Map(all.map((version) => [version.realPath, version]));
    return [...byRealPath.values()].sort((a, b) => b.modified_at - a.modified_at);
  });
}
