// Whether a diff can change a screen at all, which is told before any server is started.
import path from 'node:path';
import { COMPONENT, TEMPLATE } from '../source/languages.ts';
import { isNoSource, NOTE, slashed } from '../source/served-files.ts';
import { type Base, git, gitList } from './git.ts';

const IN_DOCS = /^docs?\/.*\.(?:md|rst|adoc|png|jpe?g|gif|svg|webp)$/i;
const PROSE = ['*.md', '*.rst', '*.adoc'];

/** Parsers, which a lock file names whatever tool uses them, and generators that need no package. */
const RENDERERS = [
  'markdown|commonmark|micromark|mdx|kramdown|redcarpet|goldmark|parsedown|showdown|["\'/ ]marked["\'@/.]',
  'docutils|asciidoc|pandoc|docsify|hugo|jekyll|mkdocs|mdbook|sphinx|zola|quarto',
].join('|');
/** Code that names such files, or their folder. */
const NAMES_DOCS = '[.](md|rst|adoc)["\'`?]|["\'`]([.]*/)*docs?["\'`/]';
/** These spell short names by chance. */
const HASHES = /\bsha\d+-\S+/g;
const LINKS = /https?:\/\/[^\s"'`]+/g;

/** `command` is what starts the app. Without it, what a server makes of docs cannot be known. */
export async function mayShow(diff: Base & { files: string[] }, command?: string) {
  const { top, files } = diff;
  const names = files
    .filter((file) => !isNoSource(file))
    .map((file) => slashed(path.relative(top, file)));
  if (names.length === 0) return false;
  const isDoc = (name: string) => IN_DOCS.test(name) || (NOTE.test(name) && !name.includes('/'));
  if (command === undefined || !names.every(isDoc)) return true;

  // A repository with no pages of its own is its docs.
  const all = await gitList(top, ['ls-files', '-z']);
  const isPage = (name: string) => COMPONENT.test(name) || TEMPLATE.test(name);
  const pages = all.filter(isPage);
  if (pages.length === 0 || pages.some((name) => /^docs?\//i.test(name))) return true;

  // This lock file cannot be searched.
  if (all.includes('bun.lockb')) return true;

  const own = new Set(names.map((name) => path.basename(name).replace(/[^\w-]/g, '.')));
  const named = [NAMES_DOCS, ...own].join('|');
  const outside = [...PROSE, '.git?*'].map((glob) => `:(exclude)${glob}`);
  const found = await git(top, ['grep', '-hIiE', `${RENDERERS}|${named}`, '--', ...outside]);
  const text = `${command}\n${found.replace(HASHES, '')}`;
  return (
    /\bdocs?\b/.test(command) ||
    new RegExp(RENDERERS, 'i').test(text) ||
    new RegExp(named, 'i').test(text.replace(LINKS, ''))
  );
}
