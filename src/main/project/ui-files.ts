import { existsSync } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { holdsJsx } from '../source/script/syntax.ts';
import { readSmall } from '../system/files.ts';
import { pathBelow } from '../system/paths.ts';
import { kindOf } from './kind.ts';
import type { Project } from './project.ts';

/**
 * After a `ui` file the agent must look. After the others Glance looks by itself, and a `maybe`
 * file is likely enough to show that its edit waits for a fresh baseline.
 */
export type FileKind = 'ui' | 'maybe' | 'other';

const WEB_UI = /\.(css|scss|sass|less|vue|svelte|astro)$/i;
const NATIVE_UI = /\.(swift|kt|dart)$/i;
const JSX = /\.[jt]sx$/i;
const MAYBE_UI =
  /\.([cm]?[jt]s|html?|storyboard|xib|png|jpe?g|webp|avif|gif|svg)$|(^|\/)res\/[^/]+\/[^/]+\.xml$|\.xcassets\//i;

/** The Markdown that a site is made of, unlike a README. */
const SITE_CONTENT = /\.mdx$|(^|\/)(content|_posts|blog|pages)\/.*\.md$/i;

const TEMPLATE =
  /\.(blade\.php|twig|hbs|handlebars|mustache|ejs|pug|jade|njk|nunjucks|liquid|haml|slim|[hl]eex|gohtml|templ|cshtml|razor|jsp|ftlh?)$|(^|\/)(templates|views|layouts|partials|_layouts|_includes)\/(.*\/)?[^/]+\.html?$/i;
/** These languages also fill in configuration files, whose names then say so: `nginx.conf.j2`. */
const ANY_TEXT_TEMPLATE = /(^|\/)[^/.]+(\.html?)?\.(erb|j2|jinja2?|eex|tmpl)$/i;
const MAIL = /(^|[/_.-])(e?mails?|mailers?)([/_.-]|$)/i;
/** An Angular component that holds its own template. */
const INLINE_TEMPLATE = /^@Component\(\{[^]*?\btemplate\s*:/m;

const TEST_FILE = /\.(test|spec|cy|e2e|d)\.\w+$|_test\.dart$|[a-z0-9](UI)?Tests?\.(swift|kt)$/;
const TEST_FOLDER =
  /(^|\/)(__tests__|__mocks__|__snapshots__|cypress|integration_test|androidTest|src\/test|[A-Z]\w*Tests|Tests)\/|^(tests?|spec|e2e)\//;
const FOREIGN_FOLDER = /(^|\/)(node_modules|vendor|Pods|\.git)\//;

export const isWebUi = (file: string): boolean => JSX.test(file) || WEB_UI.test(file);

/** Tells how surely each of a project's files changes its screen. */
export function fileKindsOf(project: Project): (file: string) => FileKind {
  const { uiFiles, ignore } = project.config;
  const included = matcher(uiFiles.filter((glob) => !glob.startsWith('!')));
  const excluded = matcher([
    ...uiFiles.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)),
    ...ignore.filter((item) => typeof item === 'string'),
  ]);

  return (file) => {
    // Only the part inside the project counts: the project itself may well live under tests/.
    const inside = pathBelow(project.root, file) ?? pathBelow(project.top, file);
    const name = (inside ?? path.basename(file)).replaceAll(path.sep, '/');
    if (excluded(name)) return 'other';
    if (included(name)) return 'ui';
    if (TEST_FILE.test(name) || TEST_FOLDER.test(name) || FOREIGN_FOLDER.test(name)) return 'other';
    if (isWebUi(name)) return 'ui';
    if (TEMPLATE.test(name) || ANY_TEXT_TEMPLATE.test(name))
      return MAIL.test(name) ? 'maybe' : 'ui';
    // Swift, Kotlin and Dart are written for servers too.
    if (NATIVE_UI.test(name)) return project.kind === 'server' ? 'maybe' : 'ui';
    if (/\.m?js$/i.test(name) && holdsJsx(readSmall(file))) return 'ui';
    if (/\.ts$/i.test(name) && INLINE_TEMPLATE.test(readSmall(file))) return 'ui';
    if (/\.html?$/i.test(name) && isPage(project, file, name)) return 'ui';
    return MAYBE_UI.test(name) || SITE_CONTENT.test(name) ? 'maybe' : 'other';
  };
}

/** HTML that the app is made of, unlike a report or a manual that a tool wrote. */
function isPage({ root }: Project, file: string, name: string): boolean {
  if (MAIL.test(name)) return false;
  const isComponent = /\.component\.html$/i.test(name) || existsSync(file.replace(/\.\w+$/, '.ts'));
  // With no tool to build it, a site is all of its pages.
  const isPlainSite = kindOf(root) === 'pages';
  return isComponent || isPlainSite || /^((src|public|www|web)\/)?index\.html?$/i.test(name);
}

/** Whether a file is of a type that only a browser shows. */
export const isWebFile = (file: string): boolean =>
  WEB_UI.test(file) || TEMPLATE.test(file) || /\.html?$/i.test(file);

/** As in .gitignore, a glob with no slash matches at any depth, and a folder matches its files. */
function matcher(globs: string[]): (name: string) => boolean {
  const patterns = globs
    .map((glob) => (glob.includes('/') ? glob.replace(/^\.?\/|\/$/g, '') : `**/${glob}`))
    .filter(Boolean)
    .flatMap((glob) => [glob, `${glob}/**`]);
  return picomatch(patterns, { dot: true });
}
