import type { Call } from '../../shared/contract/index.ts';
import type { EntryFile } from '../../shared/entry-files.ts';
import { GlanceError } from '../../shared/errors.ts';
import type { Entry } from '../../shared/history.ts';

/** The path of one of a recorded entry's files, and whether it is still as it was recorded. */
export async function findEntryFile(call: Call, id: string, file: EntryFile, view?: string | null) {
  const { entry, source } = await call('history.get', { id });
  const path = filesOf(entry, view)[file];
  if (!path) throw new GlanceError('This entry has no such file.');
  return { path, recorded: file !== 'source' || source === 'present' };
}

function filesOf(entry: Entry, key?: string | null): Partial<Record<EntryFile, string | null>> {
  const { thumbnail } = entry;
  switch (entry.kind) {
    case 'check': {
      const { check } = entry;
      const view = check.views?.find((one) => one.key === key) ?? check;
      return {
        thumbnail,
        before: view.before_png,
        after: view.after_png,
        compare: check.compare_png,
      };
    }
    case 'media':
      return { thumbnail, sheet: entry.measurement.sheet_png, source: entry.measurement.path };
    case 'notice':
      return { thumbnail };
  }
}
