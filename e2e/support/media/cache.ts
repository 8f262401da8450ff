// Encoding costs more than measuring, so what ffmpeg made is kept from one run to the next.
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { copyFile, mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { findProgram } from '../../../src/main/system/programs.ts';

const CACHE = path.resolve(import.meta.dirname, '../../../node_modules/.cache/glance-media');
// Found now, before a test puts a stand-in in its place.
const program = (await findProgram('ffmpeg')) ?? 'ffmpeg';

/** Makes `file` with ffmpeg, unless the same build made it of the same arguments and inputs before. */
export async function encode(args: string[], file: string, cwd: string): Promise<void> {
  const make = () => execa(program, ['-v', 'error', '-y', ...args, `file:${file}`], { cwd });
  const inputs = args
    .filter((_, at) => args[at - 1] === '-i' && args[at - 2] !== 'lavfi')
    .map((input) => path.resolve(cwd, input));
  // A pattern or a list stands for files that the key would not cover.
  if (args.includes('concat') || !inputs.every(existsSync)) return void (await make());

  const key = createHash('sha1').update(JSON.stringify([program, statSync(program).size, args]));
  for (const input of inputs) key.update(await readFile(input));
  const kept = path.join(CACHE, key.digest('hex') + path.extname(file));
  // Written and not copied, so that the file is new on every system.
  if (existsSync(kept)) return writeFile(file, await readFile(kept));

  await make();
  const draft = `${kept}.${randomUUID()}`;
  await mkdir(CACHE, { recursive: true });
  await copyFile(file, draft);
  await rename(draft, kept);
}
