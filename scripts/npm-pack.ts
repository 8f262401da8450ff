/** What `npm pack --json` says of one package: in an array up to npm 11, by name from npm 12. */
export function parsePacked(output: string): { filename: string; files: string[] } {
  type Packed = { filename: string; files: Array<{ path: string }> };
  const [packed] = Object.values(JSON.parse(output) as Record<string, Packed>);
  if (!packed) throw new Error('npm packed nothing.');
  return { filename: packed.filename, files: packed.files.map((file) => file.path) };
}
