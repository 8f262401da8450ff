// The build replaces this module with its result, so a package needs no bundler.
import path from 'node:path';
import { packageRoot } from '../../system/layout.ts';

let bundling: Promise<string> | undefined;

/** The code of `in-page` as one expression, whose value is what `in-page/index.ts` exports. */
export const pageBundle = (): Promise<string> => (bundling ??= bundle());

async function bundle(): Promise<string> {
  const { build } = await import('rolldown');
  const { output } = await build({
    input: path.join(packageRoot, 'src/main/capture/web/in-page/index.ts'),
    platform: 'browser',
    treeshake: { moduleSideEffects: false },
    write: false,
    // Every document parses it.
    output: { format: 'cjs', minify: { compress: false, mangle: false } },
  });
  return `((exports) => {\n${output[0].code}\nreturn exports; })({})`;
}
