import { execa, type Options } from 'execa';

/** Starts a program with no shell and a deadline that it cannot ignore. Output stays binary. */
export const run = (
  file: string,
  args: string[],
  options: Pick<Options, 'cwd' | 'env' | 'cancelSignal' | 'maxBuffer' | 'buffer'> & {
    timeout: number;
  },
) =>
  execa(file, args, {
    stdin: 'ignore',
    encoding: 'buffer',
    stripFinalNewline: false,
    killSignal: 'SIGKILL',
    ...options,
  });
