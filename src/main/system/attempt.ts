/** Gives undefined if the work throws. For reading what may vanish, such as a project's files. */
export function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
