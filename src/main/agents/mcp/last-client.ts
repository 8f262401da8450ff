// No settings file tells of an MCP client that the user set up by hand, so its visit is noted.
import { readFile, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';

const fileIn = (dataDir: string) => path.join(dataDir, 'mcp-client.txt');

export const noteClient = (dataDir: string, name: string): Promise<void> =>
  writeFile(fileIn(dataDir), name, { mode: 0o600 });

/** The last client that used `glance mcp` without hooks, and when. */
export async function lastClient(
  dataDir: string,
): Promise<{ name: string; at: number } | undefined> {
  const file = fileIn(dataDir);
  const stats = await stat(file).catch(() => undefined);
  return stats && { name: await readFile(file, 'utf8'), at: stats.mtimeMs };
}
