// `flutter run` refuses a reload without saying why, so Dart's analyser is asked for the place.
import path from 'node:path';
import { isInside, pathBelow } from '../../system/paths.ts';
import { findProgram } from '../../system/programs.ts';
import { run } from '../../system/run.ts';

const ANALYSIS_LIMIT_MS = 12_000;
/** `SEVERITY|TYPE|CODE|FILE|LINE|COLUMN|LENGTH|MESSAGE`. A lint can be an ERROR too, but compiles. */
const DIAGNOSTIC =
  /^ERROR\|(?:COMPILE_TIME|SYNTACTIC)_ERROR\|\w+\|((?:[^|\\]|\\.)+)\|(\d+)\|\d+\|\d+\|(.*)/m;

const UNEXPLAINED = {
  what: 'Flutter could not hot-reload the edit. The output of `flutter run` has the compile error, or asks for a restart',
  text: '',
};

/** The first compile error in the edited files, or else in the rest of the app. */
export async function explainRefusal(root: string, files: string[]) {
  const [dart, lib] = [await findProgram('dart'), path.join(root, 'lib')];
  const dueAt = Date.now() + ANALYSIS_LIMIT_MS;
  for (const targets of [files.filter((file) => isInside(file, lib)), [lib]]) {
    const timeout = dueAt - Date.now();
    if (!dart || targets.length === 0 || timeout <= 0) continue;
    const args = ['--suppress-analytics', 'analyze', '--format=machine', ...targets];
    // It fails whenever it finds something.
    const { stdout } = await run(dart, args, { cwd: root, timeout }).catch(
      (failure: { stdout?: Uint8Array }) => failure,
    );
    const [file, line, text = ''] =
      DIAGNOSTIC.exec(new TextDecoder().decode(stdout))?.slice(1).map(unescape) ?? [];
    if (file)
      return { what: `Flutter failed to build ${pathBelow(root, file) ?? file}:${line}`, text };
  }
  return UNEXPLAINED;
}

const unescape = (field: string): string =>
  field.replace(/\\(.)/g, (_, escaped: string) => (/[nr]/.test(escaped) ? '\n' : escaped));
