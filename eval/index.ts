// Scores the verdicts: `npm run eval` runs every suite, `-- NAME` one, and `-- DIR` a corpus folder.
import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { GlanceError, messageOf } from '../src/shared/errors.ts';
import { scoreCorpus } from './corpus/index.ts';
import { isMediaFolder, scoreMediaFolder } from './media/folder.ts';

const FIRST = 'fixtures';

const suites = readdirSync(new URL('suites', import.meta.url))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => path.basename(file, '.ts'))
  .sort((a, b) => Number(b === FIRST) - Number(a === FIRST));

try {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { 'no-platform': { type: 'boolean' } },
  });
  let right = true;
  for (const name of positionals.length > 0 ? positionals : suites) {
    if (!(await score(name, !values['no-platform']))) right = false;
  }
  process.exitCode = right ? 0 : 1;
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}

async function score(name: string, withPlatform: boolean): Promise<boolean> {
  if (suites.includes(name)) return (await import(`./suites/${name}.ts`)).default();
  // npm runs scripts from the package's root, wherever it was called.
  const folder = path.resolve(process.env.INIT_CWD ?? '.', name);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new GlanceError(`"${name}" is neither a folder nor a suite (${suites.join(', ')}).`);
  }
  if (isMediaFolder(folder)) return scoreMediaFolder(folder);
  return scoreCorpus(folder, withPlatform);
}
