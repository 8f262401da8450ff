// The names by which a handler's code would reach an edit. They only rank controls, so a wrong one
// costs a trial and no verdict.
import { LRUCache } from 'lru-cache';
import { SCRIPT } from '../source/languages.ts';
import { type Declaration, declarationsIn } from '../source/script/outline.ts';
import { scriptsIn } from '../tracing/edited-code.ts';

/** A script, or markup that may hold some. */
export interface SourceText {
  file: string;
  text: string;
}

const MAX_ROUNDS = 2;
const NAME = /(?<![\w$])[a-z][\w$]{2,}/g;
/** A value at the top of a file, which calls nothing when a control is used. */
const VALUE = /^(?:export )?(?:const|let|var) (?!.*(?:=>|function))/;
/** `onRemove={drop}` or `@remove="drop(item)"`. */
const HANDED = /(?:\b(?=on[A-Za-z])|@|\bon:)([\w-]+)=(\{[^}\n]*|"[^"\n]*)/g;
/** `onSubmit={handle(save)}` or `@submit.prevent="save"`. */
const SUBMITTED = /(?:\bon:?|@)submit[\w.|]*=(?:\{[^}\n]*|"[^"\n]*)/gi;
/** Words of the language and of the DOM, which any handler may have. */
const COMMON =
  /^(?:(?:on)?(?:click|change|input|submit)|for|while|switch|catch|return|const|let|var|function|async|await|new|else|this|true|false|null|undefined|event|target|value|props|args)$/i;

/** By the text, since each round and each edited file asks about the same few. */
const declarations = new LRUCache<string, Declaration[], SourceText>({
  max: 50,
  memoMethod: (_key, _stale, { context: { file, text } }) =>
    SCRIPT.test(file) ? declarationsIn(text, file) : declarationsIn(scriptsIn(text), '.ts'),
});

/** The functions and values that some lines are part of, the innermost first. Components are not. */
export function declaredAt(source: SourceText, lines: number[]): string[] {
  const names = declarations
    .memo(`${source.file} ${source.text}`, { context: source })
    .filter(({ from, to }) => lines.some((line) => from <= line && line <= to))
    .map(({ name }) => name)
    .filter((name) => !/^[A-Z][A-Z\d]*[a-z]/.test(name) && !COMMON.test(name));
  return [...new Set(names.reverse())];
}

/** The variables that some code reads, and the setters that React would have for them. */
export const stateIn = (code: string): string[] =>
  (code.replace(/<\/?[\w.-]+|\bclass(?:Name)?="[^"]*"|[\w:-]+=(?=["{])/g, ' ').match(NAME) ?? [])
    .filter((name) => !COMMON.test(name))
    .flatMap((name) => [name, `set${name[0]!.toUpperCase()}${name.slice(1)}`]);

/** The names in what a component's forms run when they are sent. A wrapper may hide them in the page. */
export const submitHandlersIn = (code: string): string[] =>
  [...code.matchAll(SUBMITTED)].flatMap(([handler]) => handler.match(NAME) ?? []);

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

/** `names`, then those of the functions in `sources` that use one, and of the props that hand one on. */
export function withCallers(names: string[], sources: SourceText[]): string[] {
  const found = new Set(names);
  for (let round = 0; round < MAX_ROUNDS && found.size > 0; round++) {
    const uses = (code: string) => code.match(NAME)?.some((name) => found.has(name));
    const callers = sources.flatMap((source) => [
      ...source.text
        .split('\n')
        .flatMap((line, at) =>
          uses(line) && !VALUE.test(line) ? declaredAt(source, [at + 1]).slice(0, 1) : [],
        ),
      ...[...source.text.matchAll(HANDED)].flatMap(([, prop, code]) => (uses(code!) ? prop! : [])),
    ]);
    for (const name of callers) if (!COMMON.test(name)) found.add(name);
  }
  return [...found];
}
