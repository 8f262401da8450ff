// What an agent may do to a screen before it is captured, such as `click Settings`.
import { GlanceError } from './errors.ts';
import { quote } from './text.ts';

/** `name` is visible text, an accessible name, or `css=SELECTOR`. */
export type Step =
  | { verb: 'click' | 'hover' | 'scroll' | 'wait'; name: string }
  | { verb: 'fill'; name: string; text: string }
  | { verb: 'press'; key: string }
  | { verb: 'back' };

/** A longer way to a screen is an end-to-end test, and would not fit in a hook's deadline. */
export const MAX_STEPS = 20;
/** Stands for text that was typed into a password field. */
export const HIDDEN_TEXT = '•••';

const FORMS = 'click NAME, hover NAME, fill NAME=TEXT, press KEY, scroll NAME, wait NAME or back';
const SECRET_NAME =
  /pass(?:word|code|phrase|wd)|pwd|secret|token|api.?key|\b(?:pass|pin|otp|cvv|cvc)\b/i;
/** The first `=` that is in neither quotes nor a selector's brackets. */
const FILL = /^((?:"[^"]*"|\[[^\]]*\]|[^="[])+)=([^]*)$/;

/** Throws for the first step that is malformed. No message repeats what a step would type. */
export function parseSteps(steps: readonly string[]): Step[] {
  if (steps.length > MAX_STEPS) {
    throw new GlanceError(`A view can have at most ${MAX_STEPS} steps, not ${steps.length}.`);
  }
  return steps.map(parseStep);
}

export function parseStep(step: string): Step {
  const [, word = '', rest = ''] = /^\s*(\S*)\s*([^]*)$/.exec(step) ?? [];
  const verb = word.toLowerCase();
  const name = unquote(rest);
  switch (verb) {
    case 'click':
    case 'hover':
    case 'scroll':
    case 'wait':
      if (name && name !== 'css=') return { verb, name };
      throw new GlanceError(`The step "${verb}" needs a name, as in "${verb} Settings".`);
    case 'press':
      if (name) return { verb, key: name };
      throw new GlanceError('The step "press" needs a key, as in "press Escape".');
    case 'back':
      if (!name) return { verb };
      throw new GlanceError('The step "back" takes no name.');
    case 'fill':
      return parseFill(rest);
    default:
      throw new GlanceError(`${quote(word.replace(/=.*/, ''), 20)} starts no step; use ${FORMS}.`);
  }
}

/** A step as one line that parses to it again. */
export function formatStep(step: Step): string {
  if (step.verb === 'back') return step.verb;
  if (step.verb === 'press') return `press ${step.key}`;
  if (step.verb !== 'fill') return `${step.verb} ${step.name}`;
  const needsQuotes = step.name.includes('=') && !step.name.startsWith('css=');
  return `fill ${needsQuotes ? `"${step.name}"` : step.name}=${step.text}`;
}

/** Whether a field's name says that what is typed into it is a secret. */
export const isSecretName = (name: string): boolean => SECRET_NAME.test(name);

/**
 * Steps that are safe to show and store when no page has said which fields are passwords, so
 * without any typed text. A capture's `steps` hide only what went into a password field.
 */
export const withoutTypedText = (steps: readonly string[]): string[] =>
  parseSteps(steps).map((step) =>
    formatStep(step.verb === 'fill' ? { ...step, text: HIDDEN_TEXT } : step),
  );

function parseFill(rest: string): Step {
  const prefix = rest.startsWith('css=') ? 'css=' : '';
  const [, field = '', text = ''] = FILL.exec(rest.slice(prefix.length)) ?? [];
  const name = unquote(field);
  if (name)
    return { verb: 'fill', name: prefix + name, text: /^"([^]*)"$/.exec(text)?.[1] ?? text };
  throw new GlanceError('The step "fill" needs a field and a text, as in "fill Email=a@b.test".');
}

/** People and models quote a name that has spaces. */
const unquote = (text: string): string =>
  text
    .trim()
    .replace(/^(["'])([^]*)\1$/, '$2')
    .trim();
