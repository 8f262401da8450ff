// The ways between a change on the screen and its line in the diff.
import type { Source } from '../../shared/check.ts';
import { linesOf, type DiffLine } from '../../shared/diff-lines.ts';
import { relativePath } from '../../shared/file-names.ts';
import type { FileDiff } from '../../shared/turn.ts';
import { useAction } from '../state/api.ts';
import { toast } from '../ui/toasts.tsx';
import { usePage } from '../work/work.ts';

/** The first line that a file's diff changes. */
export const firstChange = ({ hunks }: FileDiff): DiffLine | undefined =>
  hunks.flatMap(linesOf).find(({ kind }) => kind !== 'same');

/** The line of a file's diff that a source names. One that names only the file means its first change. */
export function lineOf(source: Source | undefined, file: FileDiff, project: string | null) {
  if (source?.file !== relativePath(file.path, project)) return undefined;
  if (!source.line) return firstChange(file);
  return file.hunks
    .flatMap(linesOf)
    .find(({ kind, number }) => kind !== 'removed' && number === source.line);
}

export function useEditor(): (path: string, line?: number) => void {
  const { id } = usePage();
  const edit = useAction('file.edit', ({ opened }) => {
    if (!opened) toast('No editor was found, so the file is shown in its folder');
  });
  return (path, line) => edit.mutate({ id, path, line });
}
