// What a command line tells before it has run. It only spares work: what a command wrote is
// always learnt from the files.
import path from 'node:path';
import { changedAt } from '../../system/files.ts';

const MAX_NAMED_FILES = 20;
/** Programs that write no file unless they are given one of `WRITES`. */
const READS =
  /^(?:cd|ls|pwd|cat|head|tail|nl|wc|echo|true|grep|rg|stat|file|which|sed -n|git (?:status|diff|log|show|grep|ls-files|blame))(?:\s|$)/;
const WRITES = /[>`]|\$\(|<\(|--output|\s(?:-i|--in-place|--pre)\b/;

/** Whether a command is sure to leave the project's files as they are. */
export function onlyReads(command: string): boolean {
  const bare = command.replace(/\d?>\s*(?:&\d|\/dev\/null)/g, '');
  const parts = bare
    .split(/[;&|\n]+/)
    .map((part) => part.trim())
    .filter(Boolean);
  return parts.length > 0 && !WRITES.test(bare) && parts.every((part) => READS.test(part));
}

/** The files that a command names and that are there. */
export function filesNamedIn(command: string, cwd: string): string[] {
  const words = command
    .slice(0, 20_000)
    .split(/[\s"'`;&|<>=,]+/)
    .filter((word) => /\.\w+$/.test(word));
  const files = [...new Set(words)].map((word) => path.resolve(cwd, word));
  return files.filter(changedAt).slice(0, MAX_NAMED_FILES);
}
