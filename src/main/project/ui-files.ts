import path from 'node:path';
import picomatch from 'picomatch';
import { isInside, type Project } from './project.ts';

export interface UiFile {
  path: string;
  /** False for a file that may or may not touch the screen. */
  sure: boolean;
}

const WEB_UI = /\.(css|scss|sass|less|vue|svelte)$/i;
const NATIVE_UI = /\.(swift|kt|dart)$/i;
const JSX = /\.[jt]sx$/i;
const MAYBE_UI =
  /\.([cm]?[jt]s|html?|astro|storyboard|xib|png|jpe?g|webp|avif|gif|svg)$|(^|\/)res\/[^/]+\/[^/]+\.xml$|\.xcassets\//i;

const TEST_FILE = /\.(test|spec|cy|e2e|d)\.\w+$|_test\.dart$|[a-z0-9](UI)?Tests?\.(swift|kt)$/;
const TEST_FOLDER =
  /(^|\/)(__tests__|__mocks__|__snapshots__|cypress|integration_test|androidTest|src\/test|[A-Z]\w*Tests|Tests)\/|^(tests?|spec|e2e)\//;
const FOREIGN_FOLDER = /(^|\/)(node_modules|Pods|\.git)\//;

/** Tells which of a project's files can change its screen. */
export function uiFileTest(project: Project): (file: string) => UiFile | undefined {
  const { uiFiles, ignore } = project.config;
  const included = matcher(uiFiles.filter((glob) => !glob.startsWith('!')));
  const excluded = matcher([
    ...uiFiles.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)),
    ...ignore.filter((item) => typeof item === 'string'),
  ]);
  // Swift, Kotlin and Dart are written for servers too.
  const nativeIsUi = project.kind !== 'server';

  return (file) => {
    // Only the part inside the project counts: the project itself may well live under tests/.
    const inside = isInside(file, project.root);
    const name = (inside ? path.relative(project.root, file) : path.basename(file))
      .split(path.sep)
      .join('/');
    if (excluded(name)) return undefined;
    if (included(name)) return { path: file, sure: true };
    if (TEST_FILE.test(name) || TEST_FOLDER.test(name) || FOREIGN_FOLDER.test(name)) {
      return undefined;
    }
    if (JSX.test(name) || WEB_UI.test(name)) return { path: file, sure: true };
    if (NATIVE_UI.test(name)) return { path: file, sure: nativeIsUi };
    return MAYBE_UI.test(name) ? { path: file, sure: false } : undefined;
  };
}

/** Whether a file is of a type that only a browser shows. */
export const isWebFile = (file: string): boolean => WEB_UI.test(file) || /\.html?$/i.test(file);

/** As in .gitignore, a glob with no slash matches at any depth, and a folder matches its files. */
function matcher(globs: string[]): (name: string) => boolean {
  const patterns = globs
    .map((glob) => (glob.includes('/') ? glob.replace(/^\.?\/|\/$/g, '') : `**/${glob}`))
    .filter(Boolean)
    .flatMap((glob) => [glob, `${glob}/**`]);
  return picomatch(patterns, { dot: true });
}
