// Glance as a user gets it: installed by npm into a prefix of its own, far from this checkout.
import path from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { parsePacked } from '../../scripts/npm-pack.ts';
import { packageRoot } from '../../src/main/system/layout.ts';

const outsideCheckout = process.env
  .PATH!.split(path.delimiter)
  .filter((folder) => !folder.includes('node_modules'));

/** The machine's own Node, which may be as old as 20, and the 24 that the tests run on. */
export const NODES = {
  system: await which('node', { path: outsideCheckout.join(path.delimiter) }),
  bundled: process.execPath,
};

export const pathWith = (node: string) =>
  [path.dirname(node), ...outsideCheckout].join(path.delimiter);

/** Packs what is built already. */
export async function pack(folder: string): Promise<{ tarball: string; files: string[] }> {
  const { stdout } = await execa({
    cwd: packageRoot,
  })`npm pack --json --ignore-scripts --pack-destination ${folder}`;
  const { filename, files } = parsePacked(stdout);
  return { tarball: path.join(folder, filename), files };
}

/** Runs `npm install --global`, and gives the path of the command. */
export async function install(source: string, prefix: string, node: string): Promise<string> {
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name));
  const env = { ...Object.fromEntries(inherited), PATH: pathWith(node) };
  const options = { cwd: path.dirname(prefix), env, extendEnv: false };
  // npm 12 refuses a git URL without this, and older ones pass over it.
  const flags = source.startsWith('git+') ? ['--allow-git=all'] : [];
  await execa(
    options,
  )`npm install --global --prefer-offline --no-audit ${flags} --prefix ${prefix} ${source}`;
  return path.join(prefix, process.platform === 'win32' ? 'glance.cmd' : 'bin/glance');
}
