/** For reading what comes and goes under us, such as a project's files: a failure tells nothing. */
export function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
