// The names by which a handler's code would reach an edit. They only rank controls, so a wrong one
// costs a trial and no verdict.
import { withHeads } from './edited-code.ts';

const MAX_ROUNDS = 2;
const NAME = /(?<![\w$])[a-z][\w$]{2,}/g;
/** A function, a variable, a method, a property that holds a function, or a reducer's case. */
const DEFINED =
  /\b(?:function|const|let|var) ([a-z][\w$]*)|^\s*(?:async )?([a-z][\w$]*)(?:\((?:(?!=>|function).)*\{$|\s*[:=] (?:async\b|function\b|\(|\w+ =>))|\bcase ['"](\w+)/;
/** A value at the top of a file, which calls nothing when a control is used. */
const VALUE = /^(?:export )?(?:const|let|var) (?!.*(?:=>|function))/;
/** `onRemove={drop}` or `@remove="drop(item)"`. */
const HANDED = /(?:\b(?=on[A-Za-z])|@|\bon:)([\w-]+)=(\{[^}\n]*|"[^"\n]*)/g;
/** Words of the language and of the DOM, which any handler may have. */
const COMMON =
  /^(?:(?:on)?(?:click|change|input|submit)|for|while|switch|catch|return|const|let|var|function|async|await|new|else|this|true|false|null|undefined|event|target|value|props|args)$/i;

/** The functions and values that some lines are part of, the innermost first. */
export const definedAround = (code: string, lines: number[]): string[] =>
  withHeads(code, lines)
    .split('\n')
    .flatMap((line) => DEFINED.exec(line)?.slice(1).find(Boolean) ?? [])
    .filter((name) => !COMMON.test(name));

/** The variables that some code reads, and the setters that React would have for them. */
export const stateIn = (code: string): string[] =>
  (code.replace(/<\/?[\w.-]+|\bclass(?:Name)?="[^"]*"|[\w:-]+=(?=["{])/g, ' ').match(NAME) ?? [])
    .filter((name) => !COMMON.test(name))
    .flatMap((name) => [name, `set${name[0]!.toUpperCase()}${name.slice(1)}`]);

/** The state on which a component is drawn: what its tag is given, and the condition before that. */
export function stateRound(code: string, component: string): string[] {
  const name = (component.match(/[a-z\d]+/gi) ?? []).join('').replace(/\B/g, '-?');
  const condition = String.raw`(?:(?:\{#if |v-(?:if|show)=")[^}"]*[}"]>?|[^{}\n]{0,80}(?:&&|\?)\s*\(?)\s*`;
  const tags = [
    ...code.matchAll(new RegExp(String.raw`<${name}(?![\w-])(?:=>|[^>]){0,400}`, 'gi')),
  ];
  return tags.flatMap(({ 0: tag, index }) => {
    const before = new RegExp(`${condition}$`).exec(code.slice(Math.max(0, index - 120), index));
    return stateIn(`${before?.[0] ?? ''} ${tag}`);
  });
}

/** `names`, then those of the functions in `texts` that use one, and of the props that hand one on. */
export function withCallers(names: string[], texts: string[]): string[] {
  const found = new Set(names);
  for (let round = 0; round < MAX_ROUNDS && found.size > 0; round++) {
    const uses = (code: string) => code.match(NAME)?.some((name) => found.has(name));
    const callers = texts.flatMap((text) => [
      ...text
        .split('\n')
        .flatMap((line, at) =>
          uses(line) && !VALUE.test(line) ? definedAround(text, [at + 1]).slice(0, 1) : [],
        ),
      ...[...text.matchAll(HANDED)].flatMap(([, prop, code]) => (uses(code!) ? prop! : [])),
    ]);
    for (const name of callers) if (!COMMON.test(name)) found.add(name);
  }
  return [...found];
}
