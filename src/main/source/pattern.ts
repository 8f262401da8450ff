// A route as a router declares it. `/posts/:` has a step that varies, `/posts/:id` one that holds a
// digit, and `/docs/*` any number of steps.

export const isDynamic = (pattern: string): boolean => /\/[:*]/.test(pattern);

export const joinSteps = (steps: string[]): string => `/${steps.filter(Boolean).join('/')}`;

/** Writes any router's parameters in the one way: `[id]`, `$id`, `{id}`, `<int:id>` and so on. */
export const toPattern = (declared: string): string => joinSteps(declared.split('/').map(toStep));

function toStep(step: string): string {
  if (/^\[+\.\.\.|^\$$|\*|^<path:|:path\}$|\.\.\.\}$/.test(step)) return '*';
  if (/^\[\[.*\]\]$|^\{-\$.*\}$|^:.*\?$|^\{.*\?\}$/.test(step)) return '';
  return /[[{<:(]|^\$/.test(step) ? ':' : step;
}

/**
 * The same for a server, which minds a closing slash. It may have handlers that were not read, so
 * a word such as `clear` is not taken for an id.
 */
export function toServerPattern(declared: string): string {
  const isId = (step: string) => /^<(?:int|uuid):|[\W_](?:id|pk)\b|[a-z]Id\b/.test(step);
  const pattern = joinSteps(
    declared.split('/').map((step) => (toStep(step) === ':' && isId(step) ? ':id' : toStep(step))),
  );
  return declared.endsWith('/') && pattern !== '/' ? `${pattern}/` : pattern;
}

/** Whether a pattern fits so much that a link which fits it may well be meant for something else. */
export const isCatchAll = (pattern: string): boolean => /\*|^(?:\/:)+\/?$/.test(pattern);

/** Whether a pattern fits every address, as that of a page for wrong ones does. */
export const isForAnyAddress = (pattern: string): boolean => /^[/#!]*\*$/.test(pattern);

/** A path, and each of its ends. A router may serve its routes below a folder. */
export const tailsOf = (path: string): string[] =>
  path.split('/').map((_, at, steps) => `/${steps.slice(at + 1).join('/')}`);

/** The path that a router sees, which for a hash router is in the fragment. */
export function pathIn(route: string): string {
  const path = (/#!?(\/.*)/.exec(route)?.[1] ?? route).replace(/[?#].*/, '');
  return joinSteps(path.split('/'));
}

/**
 * How closely a pattern fits a path: 0 for not at all, and more for each step that it names.
 * `isId` may vouch for a step that has no digit.
 */
export function fit(pattern: string, path: string, isId?: (step: string) => boolean): number {
  const wanted = pattern.split('/').filter(Boolean);
  const steps = path.split('/').filter(Boolean);
  const isOpen = wanted.at(-1) === '*';
  const fixed = isOpen ? wanted.slice(0, -1) : wanted;
  if (isOpen ? steps.length < fixed.length : steps.length !== fixed.length) return 0;
  const fits = fixed.every((step, index) => {
    return /^[:*]/.test(step) ? !steps[index]!.includes('#') : encodeURI(step) === steps[index];
  });
  const isFilled = (step: string, index: number) =>
    step !== ':id' || /\d/.test(steps[index]!.replace(/%../g, '')) || isId?.(steps[index]!);
  if (!fits || !fixed.every(isFilled)) return 0;
  return fixed.filter((step) => !/^[:*]/.test(step)).length * 2 + (isOpen ? 1 : 2);
}
