/** The files that an entry can have. `source` is the media file that was measured. */
export const ENTRY_FILES = ['before', 'after', 'compare', 'thumbnail', 'sheet', 'source'] as const;
export type EntryFile = (typeof ENTRY_FILES)[number];
