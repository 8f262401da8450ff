import { quote } from '../../../shared/text.ts';
import { hasStyles } from '../../../shared/tree.ts';
import { NOTHING_CHANGED } from '../../../shared/user-wording.ts';
import { hasTree } from '../changes/tree/index.ts';
import type { Judgement, JudgeOptions, Screen } from '../types.ts';
import { findCause } from './find-cause.ts';
import { adviseOnLeftOut } from './left-out.ts';

export const NATIVE_FILE = /\.(swift|kt|java|m|mm|storyboard|xib)$|[\\/]res[\\/].*\.xml$/i;

const HAS_HANDLERS = /\.(?:[cm]?[jt]sx?|vue|svelte)$/i;

/** Languages whose edits do not reach a running app by themselves. */
const STEPS = [
  { files: /\.dart$/i, step: 'Flutter does not reload on save: hot reload (r in flutter run)' },
  {
    files: NATIVE_FILE,
    step: 'Native code does not reload: rebuild and relaunch the app',
  },
];

/** The reason of a NO_CHANGE: why the edit does not show if the pages tell, and what to try. */
export function explainNoChange(
  before: Screen,
  after: Screen,
  options: JudgeOptions,
): Pick<Judgement, 'reason' | 'advice' | 'explained' | 'isHidden'> {
  const { files } = options;
  const isPage = hasTree(after) && hasStyles(after.tree);
  const cause = hasTree(before) && isPage ? findCause(before, after, options) : undefined;
  const usual = cause ? cause.advice : isPage ? adviseOnPage(files) : adviseOnApp(files);
  const mayBeLeftOut = isPage && files.length > 0 && (!cause || cause.isVague);
  const advice = [...(mayBeLeftOut ? adviseOnLeftOut(after) : []), usual].filter(Boolean).join(' ');
  return {
    reason: cause ? `${NOTHING_CHANGED} ${cause.text}` : NOTHING_CHANGED,
    ...(advice && { advice }),
    ...(cause && !cause.isVague && { explained: true }),
    ...(cause?.isHidden && { isHidden: true }),
  };
}

function adviseOnPage(files: string[]): string {
  if (files.length === 0) return '';
  const look =
    'check again with the route, viewport, scheme or steps (such as "click Settings") that show it';
  const handlers = files.some((file) => HAS_HANDLERS.test(file))
    ? ' Code that runs only on a click or on typing may need steps too.'
    : '';
  return `If ${namesOf(files)} is not in this view, ${look}.${handlers} Otherwise see whether the edit is in use and not overridden.`;
}

function adviseOnApp(files: string[]): string {
  if (files.length === 0) return '';
  const steps = STEPS.filter((entry) => files.some((file) => entry.files.test(file)));
  const open = `the screen that shows ${namesOf(files)}`;
  if (steps.length === 0)
    return `Open ${open}, or see whether the edit is in use and not overridden.`;
  return `${steps.map(({ step }) => `${step}, then check again.`).join(' ')} If that is done, open ${open}.`;
}

function namesOf(files: string[]): string {
  const names = [...new Set(files.map(nameOf))];
  const edited = names.slice(0, 2).map((name) => quote(name, 60));
  return names.length > 2 ? `${edited.join(', ')} or the rest` : edited.join(' or ');
}

/** File routers give every page one name, so its folder has to tell which is meant. */
function nameOf(file: string): string {
  const parts = file.split(/[\\/]/);
  return parts.slice(/^(\+?page|\+?layout|index)\.[^h]/.test(parts.at(-1)!) ? -2 : -1).join('/');
}
