/** One file's use of another. */
export interface Use {
  /** As it is written. */
  name: string;
  /** What it takes, by the name that it gives each. Absent if it takes the whole file. */
  takes?: Map<string, string>;
  /** Whether it only passes them on, as `export ... from` does. */
  passes?: boolean;
  /** Where in the text it stands. */
  at: number;
}
