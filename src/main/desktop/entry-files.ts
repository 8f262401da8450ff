import { resolve } from 'node:path';
import type { Call } from '../../shared/contract/index.ts';
import { isTurnId } from '../../shared/desktop.ts';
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

/** The path of a file that a turn or an entry edited, or gave as a source. No other is opened. */
export async function findCodeFile(call: Call, id: string, name: string): Promise<string> {
  const { entries, files } = isTurnId(id)
    ? await call('history.turn', { id })
    : { entries: [(await call('history.get', { id })).entry], files: [] };
  if (files.some(({ path }) => path === name)) return name;
  for (const entry of entries) {
    const { views = [], defects = [] } = entry.kind === 'check' ? entry.check : {};
    const findings = [...views.flatMap(({ changes }) => changes), ...defects];
    const named = [...entry.files, ...findings.map(({ source }) => source?.file)];
    if (named.includes(name)) return resolve(entry.project ?? '', name);
  }
  throw new GlanceError('That turn did not edit that file.');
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
