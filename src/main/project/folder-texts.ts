// A quick look into a folder's own files, for telling how the projects of a repository belong together.
import { globSync } from 'node:fs';
import path from 'node:path';
import { readSmall } from '../system/files.ts';

const MAX_FILES_READ = 400;
const FOREIGN = /(?:^|[\\/])(?:node_modules|vendor|venv|env|dist|build|target|tests?|e2e)$/;

export const filesIn = (folder: string, globs: string[]): string[] =>
  globs
    .flatMap((glob) => globSync(glob, { cwd: folder, exclude: (each) => FOREIGN.test(each) }))
    .map((file) => path.join(folder, file));

export const manifestsIn = (top: string): string[] =>
  filesIn(top, ['package.json', '*/package.json', '*/*/package.json']);

export const textsOf = (files: string[]): string[] =>
  files
    .filter((file) => !/lock|\.(?:db|sqlite3?|png|jpe?g|pyc)$/.test(path.basename(file)))
    .slice(0, MAX_FILES_READ)
    .map(readSmall);
