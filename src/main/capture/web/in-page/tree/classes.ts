import { type ClassFacts, stemOfClass, type TreeNode } from '../../../../../shared/tree.ts';

const MAX_RULELESS = 2000;
/** So many classes of one stem that each give a colour are a scale, such as `bg-` or `badge-`. */
const FEWEST_COLOURS = 3;
const CLASS = /\.((?:\\[\da-f]{1,6} ?|\\.|[\w-])+)/gi;
const ESCAPE = /\\([\da-f]{1,6}) ?|\\(.)/gi;

export const unescaped = (name: string): string =>
  name.replace(
    ESCAPE,
    (_, code?: string, letter?: string) => letter ?? String.fromCodePoint(parseInt(code!, 16)),
  );

/** Nothing if a sheet from another origin may have any class. Those of fonts have none. */
export function readClasses(nodes: TreeNode[]): ClassFacts | undefined {
  const [ruled, coloured] = [new Set<string>(), new Set<string>()];
  const visit = (rules: CSSRuleList): void => {
    for (const rule of rules) {
      const { selectorText = '', style, cssRules } = rule as Partial<CSSStyleRule>;
      const names = Array.from(selectorText.matchAll(CLASS), ([, name]) => unescaped(name!));
      for (const name of names) ruled.add(name);
      if (names.length === 1 && /(?:^| )(?:background(?:-color)?|color):/.test(style!.cssText))
        coloured.add(names[0]!);
      if (cssRules) visit(cssRules);
      if (rule instanceof CSSImportRule) open(rule.styleSheet);
    }
  };
  const open = (sheet: CSSStyleSheet | null) =>
    sheet && !/^https:\/\/fonts\./.test(sheet.href ?? '') && visit(sheet.cssRules);
  try {
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) open(sheet);
  } catch {
    return undefined;
  }
  // A shadow root and a frame have sheets of their own.
  const isInner: boolean[] = [];
  const used = nodes.flatMap(({ classes, inner, parent }, at) => {
    isInner[at] = !!(inner ?? isInner[parent]);
    return isInner[at] ? [] : (classes?.split(/\s+/) ?? []);
  });
  const ruleless = [...new Set(used)].filter((name) => !ruled.has(name));
  if (ruleless.length > MAX_RULELESS) return undefined;
  const scales = [...Map.groupBy(coloured, stemOfClass)];
  return {
    ruleless,
    colourStems: scales.flatMap(([stem, { length }]) => (length >= FEWEST_COLOURS ? stem : [])),
  };
}
