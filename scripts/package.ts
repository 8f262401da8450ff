// Builds the desktop app for this system. Arguments go to electron-builder, such as --dir.
import {
  copyFileSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../src/main/system/layout.ts';
import { parsePacked } from './npm-pack.ts';

const require = createRequire(import.meta.url);
const stage = path.join(packageRoot, 'dist', 'stage');
const run = execa({ cwd: packageRoot, stderr: 'inherit' });

// The app holds just what the npm package does, with the locked versions and the worker's Node.
rmSync(stage, { recursive: true, force: true });
const { files } = parsePacked((await run`npm pack --dry-run --json --ignore-scripts`).stdout);
for (const file of [...files, 'package-lock.json']) {
  mkdirSync(path.dirname(path.join(stage, file)), { recursive: true });
  copyFileSync(path.join(packageRoot, file), path.join(stage, file));
}
const manifest = JSON.parse(readFileSync(path.join(stage, 'package.json'), 'utf8'));
for (const key of ['scripts', 'devDependencies']) delete manifest[key];
// Electron is the app itself, not one of its packages.
delete manifest.dependencies.electron;
writeFileSync(path.join(stage, 'package.json'), JSON.stringify(manifest, null, 2));
await run({ cwd: stage })`npm install --ignore-scripts --loglevel=error`;

// The Electron that set-up fetched, so that no second download is needed.
const binary = require('electron');
const electronDist = realpathSync(binary.replace(/[\\/](Electron\.app[\\/].*|[^\\/]+)$/, ''));
const version = readFileSync(path.join(electronDist, 'version'), 'utf8').trim().replace(/^v/, '');
const electron = [`-c.electronDist=${electronDist}`, `-c.electronVersion=${version}`];
await run({ stdout: 'inherit' })`electron-builder ${electron} ${process.argv.slice(2)}`;
