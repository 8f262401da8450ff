// Which of the files that a call wrote are the agent's work, and which a tool only put there.
import { statSync } from 'node:fs';
import path from 'node:path';
import { attempt } from '../../system/attempt.ts';
import type { ToolCall } from '../call.ts';
import { isMediaName } from './spellings.ts';

/** Folders that belong to a tool, whatever is in them. */
const TOOL_FOLDER =
  /^(?:node_modules|bower_components|site-packages|\.?venv|Pods|DerivedData|coverage|htmlcov|playwright-report|partial_movie_files|\.(?:git|cache|next|nuxt|output|svelte-kit|astro|angular|docusaurus|expo|vercel|turbo|parcel-cache|gradle|dart_tool|tox))$/;
/** Manim draws each formula and text to a file on the way to a video. */
const MANIM_PARTS = /(?:^|\/)media\/(?:Tex|texts)\//;
/** Folders that a build fills, and that scripts write their results to as well. */
const OUTPUT_FOLDER = /^(?:dist|_?build|out|target|_?site|public|www|storybook-static)$/;
/** A bundler or a compiler writes these. A script that plots writes at most a page or a table. */
const BUILT = /\.(?:[cm]?js|css|map|wasm|class|dex|jar|o)$/;
const BUILD_COMMAND =
  /\b(?:(?:npm|pnpm|yarn|bun)(?: run)? (?:build|export|generate)|(?:vite|next|nuxt|astro|ng|expo|flutter|cargo|jekyll|mkdocs|gatsby) (?:build|export|generate)|webpack|hugo|gradlew?|mvn|xcodebuild)\b/;
const GIT_CHECKOUT =
  /\bgit(?: -C \S+)? (?:checkout|switch|restore|reset|pull|merge|rebase|clone|stash|cherry-pick|revert|worktree|submodule|lfs)\b/;
/** Where a project keeps the files that a build copies as they are. */
const STATIC_FOLDERS = ['public', 'static', 'src', '.'];
/** A scaffold or an unpacked project brings one of these, and this many more files that are no media. */
const MANIFEST = /^(?:package\.json|pubspec\.yaml|pyproject\.toml|Cargo\.toml|Gemfile|go\.mod)$/;
const SCAFFOLD_FILES = 6;

/** A test of whether a file is a by-product of the call. `root` is the project's folder. */
export function byProductsOf(call: ToolCall, root: string): (file: string) => boolean {
  const { command = '', written, rewritten = [] } = call;
  const others = [...written, ...rewritten].filter((file) => !isMediaName(file));
  const under = (folder: string) => others.filter((file) => file.startsWith(folder + path.sep));
  const scaffolds = others
    .filter((file) => MANIFEST.test(path.basename(file)))
    .map((file) => path.dirname(file))
    .filter((folder) => under(folder).length > SCAFFOLD_FILES);
  const built = new Map<string, boolean>();
  const isBuilt = (folder: string) => {
    if (!built.has(folder)) {
      built.set(folder, BUILD_COMMAND.test(command) || under(folder).some((it) => BUILT.test(it)));
    }
    return built.get(folder)!;
  };

  return (file) => {
    // What the agent asked for by name is its work, wherever it lies.
    if (call.made.includes(file) || command.includes(path.basename(file))) return false;
    // Git lists the files that it brings, and those are never among the written ones.
    if (GIT_CHECKOUT.test(command) && !written.includes(file)) return true;
    if (scaffolds.some((folder) => file.startsWith(folder + path.sep))) return true;
    const steps = path.relative(root, file).split(path.sep);
    if (steps.some((step) => TOOL_FOLDER.test(step)) || MANIM_PARTS.test(steps.join('/')))
      return true;

    const depth = steps.findIndex((step) => OUTPUT_FOLDER.test(step));
    if (depth < 0) return false;
    const output = path.resolve(root, ...steps.slice(0, depth + 1));
    // Most projects keep their own pictures in `public`; only some generators build into it.
    if (steps[depth] === 'public') return under(output).some((it) => BUILT.test(it));
    return isBuilt(output) || isCopy(file, output);
  };
}

function isCopy(file: string, output: string): boolean {
  const [size, rest] = [sizeOf(file), path.relative(output, file)];
  return STATIC_FOLDERS.some((folder) => sizeOf(path.join(output, '..', folder, rest)) === size);
}

const sizeOf = (file: string) => attempt(() => statSync(file).size);
