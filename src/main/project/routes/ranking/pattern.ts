// A route as a router declares it: `/posts/:id` has one step that varies, and `/docs/*` any number.

export const isDynamic = (pattern: string): boolean => /[:*]/.test(pattern);

export const joinSteps = (steps: string[]): string => `/${steps.filter(Boolean).join('/')}`;

/** Writes any router's parameters in the one way: `[id]`, `$id`, `{id}`, `<int:id>` and so on. */
export function toPattern(declared: string): string {
  const steps = declared.split('/').map((step) => {
    if (/^\[+\.\.\.|^\$$|\*|^<path:/.test(step)) return '*';
    if (/^\[\[.*\]\]$|^\{-\$.*\}$|^:.*\?$/.test(step)) return '';
    return /[[{<:]|^\$/.test(step) ? ':' : step;
  });
  return joinSteps(steps);
}

/** The path that a router sees, which for a hash router is in the fragment. */
export function pathIn(route: string): string {
  const path = (/#!?(\/.*)/.exec(route)?.[1] ?? route).replace(/[?#].*/, '');
  return joinSteps(path.split('/'));
}

/**
 * How closely a pattern fits a path: 0 for not at all, and more for each step that it names.
 * A `mounted` pattern may stand under a prefix that another file gives it.
 */
export function fit(pattern: string, path: string, mounted = false): number {
  const wanted = pattern.split('/').filter(Boolean);
  const steps = path.split('/').filter(Boolean);
  const open = wanted.at(-1) === '*';
  const fixed = open ? wanted.slice(0, -1) : wanted;
  const named = fixed.filter((step) => !isDynamic(step)).length;
  const fitsFrom = (start: number) =>
    fixed.every((step, index) => isDynamic(step) || encodeURI(step) === steps[start + index]);

  const spare = steps.length - fixed.length;
  if ((open ? spare >= 0 : spare === 0) && fitsFrom(0)) return named * 4 + (open ? 1 : 3);
  return mounted && named > 0 && spare > 0 && fitsFrom(spare) ? named * 4 - 2 : 0;
}
