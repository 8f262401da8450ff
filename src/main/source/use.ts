// What one source file says of others, in any language.

/** One file's use of another. */
export interface Use {
  /** As it is written. */
  name: string;
  /** What it takes, by the name that it gives each. Absent if it takes the whole file. */
  takes?: Map<string, string>;
}

export interface References {
  uses: Use[];
  /** What it only passes on, as `export ... from` does. */
  passes: Use[];
  /** The names that it exports, and perhaps a few more. */
  exports: string[];
  /** The components that it draws, for frameworks that need no import. */
  tags: string[];
  /** Words that it would put on a page. */
  phrases: string[];
}
