import type { Entry } from '../../shared/history.ts';

/** A copy of the entry with `change` applied to the path of each stored file it names. */
export function mapImages(entry: Entry, change: (file: string) => string): Entry {
  const map = (file: string | null) => (file === null ? null : change(file));
  const thumbnail = map(entry.thumbnail);
  switch (entry.kind) {
    case 'check': {
      const { before_png, after_png, compare_png, views } = entry.check;
      const images = {
        before_png: map(before_png),
        after_png: map(after_png),
        compare_png: map(compare_png),
        ...(views && {
          views: views.map((view) => ({
            ...view,
            before_png: map(view.before_png),
            after_png: change(view.after_png),
            ...(view.after_tree && { after_tree: change(view.after_tree) }),
          })),
        }),
      };
      return { ...entry, thumbnail, check: { ...entry.check, ...images } };
    }
    case 'media': {
      const sheet_png = map(entry.measurement.sheet_png);
      const document = entry.document && { document: change(entry.document) };
      return { ...entry, ...document, thumbnail, measurement: { ...entry.measurement, sheet_png } };
    }
    case 'notice':
      return { ...entry, thumbnail };
  }
}

export function imagesOf(entry: Entry): string[] {
  const files: string[] = [];
  mapImages(entry, (file) => {
    files.push(file);
    return file;
  });
  return files;
}
