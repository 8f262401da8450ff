import type { IdleRule } from '../../../../../shared/tree.ts';
import { unescaped } from './classes.ts';
import { digest } from './digest.ts';

/** Finds the style rules that fit the page but do not show now. */
export function ruleReader() {
  /** Each search of the document visits every element. This many visits take a few milliseconds. */
  const MAX_VISITS = 2_000_000;
  const MAX_NODES = 20;
  const STATE = /(?<!\\):(hover|focus)(?:-visible|-within)?(?![\w-])/g;
  const PSEUDO_ELEMENT = /(?<!\\)(?:::[\w-]+|:before|:after)/g;
  const NAME = /(?:^|[.#]|(?<=[\s>+~]))(?:\\[\da-f]{1,6} ?|\\.|[\w-])+/gi;

  const indexes = new Map<Element, number>();

  /** The selector with what its brackets hold blanked out, so that its own commas can be found. */
  const flatten = (selector: string): string => {
    let depth = 0;
    return selector.replace(/\\.|[^]/g, (piece) => {
      if (piece === '(' || piece === '[') depth++;
      const shown = depth > 0 ? '*'.repeat(piece.length) : piece;
      if (piece === ')' || piece === ']') depth--;
      return shown;
    });
  };

  const split = (list: string): string[] => {
    if (!list.includes(',')) return [list];
    const parts = flatten(list).matchAll(/(?:\\.|[^,])+/g);
    return [...parts].map(({ 0: part, index }) => list.slice(index, index + part.length).trim());
  };

  /** The tags, classes and ids that a selector cannot match without. */
  const namesIn = (selector: string): string[] =>
    ((/[([]/.test(selector) ? flatten(selector) : selector).match(NAME) ?? []).map(unescaped);

  /** `partOf` gives the hidden part that holds an element, or -1. */
  const all = (partOf: (element: Element) => number) => {
    const [present, drawn] = [new Set<string>(), new Set<string>()];
    const elements = document.querySelectorAll('*');
    for (const element of elements) {
      const classes = element.getAttribute('class')?.split(/\s+/) ?? [];
      const names = [element.localName, `#${element.getAttribute('id')}`];
      for (const name of [...names, ...classes.map((each) => `.${each}`)]) {
        present.add(name);
        if (indexes.has(element)) drawn.add(name);
      }
    }
    const found: IdleRule[] = [];
    let searches = MAX_VISITS / elements.length;

    const search = (selector: string): Element[] => {
      const resting = selector.replace(STATE, ':where(*)').replace(PSEUDO_ELEMENT, '');
      searches--;
      try {
        return [...document.querySelectorAll(resting)];
      } catch {
        return [];
      }
    };

    const note = (selector: string, style: CSSStyleDeclaration, media?: string): void => {
      const [wait] = selector.matchAll(STATE);
      const isIdle = wait ?? media ?? namesIn(selector).some((name) => !drawn.has(name));
      const matches = isIdle && style.length > 0 && searches > 0 ? search(selector) : [];
      if (matches.length === 0) return;
      const part = matches.some((match) => indexes.has(match)) ? -1 : partOf(matches[0]!);
      // In `.menu:hover ul` it is the menu that has to be hovered over.
      const rest = wait
        ? flatten(selector)
            .slice(wait.index)
            .search(/[\s>+~]/)
        : -1;
      const targets = rest < 0 ? matches : search(selector.slice(0, wait!.index + rest));
      found.push({
        digest: digest([selector, media, style.cssText].join()),
        state: wait?.[1] as IdleRule['state'],
        media,
        nodes: targets.flatMap((target) => indexes.get(target) ?? []).slice(0, MAX_NODES),
        count: matches.length,
        hidden: part < 0 ? undefined : part,
      });
    };

    const visit = (rules: CSSRuleList, outer: string[], media?: string): void => {
      for (const rule of rules) {
        let selectors = outer;
        if (rule instanceof CSSStyleRule) {
          selectors = split(rule.selectorText)
            .flatMap((own) =>
              outer.length > 0 ? outer.map((up) => own.replaceAll('&', () => up)) : own,
            )
            .filter((selector) => namesIn(selector).every((name) => present.has(name)));
          if (selectors.length === 0) continue;
        }
        const { style, cssRules } = rule as Partial<CSSStyleRule>;
        if (style) for (const selector of selectors) note(selector, style, media);
        const waits = rule instanceof CSSMediaRule && !matchMedia(rule.conditionText).matches;
        const condition = waits ? [media, rule.conditionText].filter(Boolean).join(' and ') : media;
        if (cssRules?.length) visit(cssRules, selectors, condition);
        if (rule instanceof CSSImportRule) open(rule.styleSheet);
      }
    };

    const open = (sheet: CSSStyleSheet | null): void => {
      try {
        if (sheet) visit(sheet.cssRules, []);
      } catch {
        // A sheet from another origin does not let itself be read, and is not the project's.
      }
    };
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) open(sheet);
    return found;
  };

  return { addElement: (element: Element, index: number) => indexes.set(element, index), all };
}
