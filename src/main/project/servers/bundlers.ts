import { readFileSync } from 'node:fs';
import path from 'node:path';
import { FRAMEWORKS } from '../../frameworks/index.ts';
import { attempt } from '../../system/attempt.ts';

/** The ports on which a project's bundler serves scripts to a back end, and never a page. */
export const bundlerPortsOf = (root: string): string[] =>
  FRAMEWORKS.flatMap(({ bundlerAddressIn: file }) => {
    const address = file && attempt(() => readFileSync(path.join(root, file), 'utf8'));
    return URL.parse(address ?? '')?.port ?? [];
  });
