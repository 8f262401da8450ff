// A browser mends unbalanced tags in silence, so only a page's own HTML tells of them.

/** The elements that hold a page's layout, and whose end tag is not optional. */
const TAG = /<(\/?)(div|section|main|aside|article|nav|header|footer|form|ul|ol|table)(?=[\s>/])/gi;
const NO_MARKUP = /<!--[^]*?-->|<(script|style|textarea)\b[^]*?<\/\1/gi;

/** How many more times each tag is opened than closed, where that is not 0. */
export function openTagsIn(html: string): Record<string, number> {
  const open = new Map<string, number>();
  for (const [, closes, name] of html.replace(NO_MARKUP, '').matchAll(TAG)) {
    const tag = name!.toLowerCase();
    open.set(tag, (open.get(tag) ?? 0) + (closes ? -1 : 1));
  }
  return Object.fromEntries([...open].filter(([, count]) => count !== 0));
}
