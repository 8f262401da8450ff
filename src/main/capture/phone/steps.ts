import { GlanceError } from '../../../shared/errors.ts';
import type { Box } from '../../../shared/signals.ts';
import { formatStep, HIDDEN_TEXT, parseStep, type Step } from '../../../shared/steps.ts';
import { quote } from '../../../shared/text.ts';
import type { Tree, TreeNode } from '../../../shared/tree.ts';
import { area } from '../../judge/boxes.ts';
import { lowest } from '../../judge/groups.ts';
import { OutOfTime, pause } from '../../system/wait.ts';
import { PURPOSES } from '../web/find.ts';
import { StepFailed } from '../web/steps.ts';
import { type Key, KEYS, type Point } from './controls.ts';
import { toTree } from './elements.ts';
import { findNode, listChoices } from './find.ts';
import type { Phone } from './phone.ts';

/** In transitions: how long what a step names gets to appear. */
const PATIENCE = { appear: 4, wait: 20 };
const MOST_SWIPES = 6;
/** The tree does not tell how long a password is. */
const LONGEST_SECRET = 40;

const KEY_ALIASES: Record<string, Key> = { return: 'enter', esc: 'escape' };

type Named = Extract<Step, { name: string }>;

export interface Walk {
  phone: Phone;
  /** How long a screen takes to answer a touch. */
  transitionMs: number;
  signal: AbortSignal;
}

/** Throws for the first step that no phone can take, so that none is taken in vain. */
export function assertPhoneSteps(steps: Step[]): void {
  for (const step of steps) {
    const why = whyImpossible(step);
    if (why) throw new GlanceError(`The step ${show(step)} cannot be taken on a phone: ${why}.`);
  }
}

function whyImpossible(step: Step): string | undefined {
  if (step.verb === 'back') return undefined;
  if (step.verb === 'press')
    return keyOf(step.key) ? undefined : `its keys are ${Object.keys(KEYS).join(', ')}`;
  if (step.verb === 'hover') return 'it has no pointer';
  if (step.name.startsWith('css=')) return 'name the words, the label or the test id instead';
  if (step.verb === 'fill' && /[^ -~]/.test(step.text))
    return 'its tools can type only printable ASCII';
  return undefined;
}

/** Whether the first of some steps has anything to act on. */
export function canBegin(tree: Tree, steps: string[]): boolean {
  const step = parseStep(steps[0]!);
  return !('name' in step) || findNode(tree, step.name, PURPOSES[step.verb]).found !== undefined;
}

/** Takes one step, once. */
export async function takeStep(walk: Walk, step: Step): Promise<void> {
  const { phone, transitionMs, signal } = walk;
  const { controls } = phone;
  try {
    if (step.verb === 'back') await controls.back(signal);
    else if (step.verb === 'press') await controls.press([keyOf(step.key)!], signal);
    else {
      const node = await awaitNode(walk, step);
      if (step.verb === 'wait' || step.verb === 'scroll') return;
      await controls.tap(pointIn(node.box, 0.5), signal);
      if (step.verb === 'fill') await replaceText(walk, node, step.text);
    }
  } catch (error) {
    if (error instanceof StepFailed || error instanceof OutOfTime) throw error;
    if (!(error instanceof GlanceError)) throw error;
    throw new StepFailed(`The step ${show(step)} could not be taken. ${error.message}`);
  }
  await pause(transitionMs, signal);
}

async function awaitNode(walk: Walk, step: Named): Promise<TreeNode> {
  const { phone, transitionMs, signal } = walk;
  const purpose = PURPOSES[step.verb];
  const until = Date.now() + transitionMs * PATIENCE[step.verb === 'wait' ? 'wait' : 'appear'];
  let previous = '';
  for (let tries = 0; ; tries++) {
    const tree = toTree(await phone.read(signal));
    const { found, obstacle } = tree ? findNode(tree, step.name, purpose) : {};
    if (found !== undefined) return tree!.nodes[found]!;
    const shown = JSON.stringify(tree?.runs);
    if (tree && step.verb === 'scroll' && shown !== previous && tries < MOST_SWIPES) {
      const box = scrollerOf(tree);
      await phone.controls.swipe(pointIn(box, 0.75), pointIn(box, 0.25), signal);
    } else if (Date.now() >= until) {
      const what = obstacle ? `could not be taken. ${obstacle}` : 'matches nothing on the screen.';
      throw new StepFailed(
        `The step ${show(step)} ${what} ${tree ? listChoices(tree, purpose) : ''}`.trim(),
      );
    }
    previous = shown;
    await pause(transitionMs, signal);
  }
}

async function replaceText({ phone, transitionMs, signal }: Walk, field: TreeNode, text: string) {
  await pause(transitionMs, signal);
  // The tap may have put the caret anywhere in what the field has.
  const length = field.isSecret ? LONGEST_SECRET : (field.value?.length ?? 0);
  const times = (key: Key) => Array<Key>(length).fill(key);
  if (length > 0) await phone.controls.press([...times('delete'), ...times('backspace')], signal);
  if (text) await phone.controls.type(text, signal);
}

const scrollerOf = ({ nodes, viewport }: Tree): Box =>
  lowest(
    nodes.filter(({ scrolls }) => scrolls),
    ({ box }) => -area(box),
  )?.box ?? viewport;

const pointIn = ({ x, y, w, h }: Box, down: number): Point => ({ x: x + w / 2, y: y + h * down });

function keyOf(name: string): Key | undefined {
  const key = name.toLowerCase().replace(/^arrow/, '');
  if (Object.hasOwn(KEY_ALIASES, key)) return KEY_ALIASES[key];
  return Object.hasOwn(KEYS, key) ? (key as Key) : undefined;
}

const show = (step: Step): string =>
  quote(formatStep(step.verb === 'fill' ? { ...step, text: HIDDEN_TEXT } : step));
