// Two servers of one app differ in their addresses and folders, which is no change to the app.
import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import type { Tree } from '../../shared/tree.ts';
import type { Capture } from '../capture/target.ts';
import type { Snapshot } from '../imaging/snapshot.ts';

/** A name of the base's server, and the same of the work tree's. */
export type Alias = [base: string, head: string];

/** The fields of a tree that hold what a page shows. */
const WORDS = ['text', 'value', 'placeholder'] as const;

/** The folder of a site's usual page, under which its other pages lie. */
export const folderOf = (url: string): string => new URL('.', url).href;

/** The longest come first, since they hold the shorter ones. */
export function aliasesOf(baseUrl: string, headUrl: string, folders?: Alias): Alias[] {
  const [base, head] = [new URL(baseUrl), new URL(headUrl)];
  const all: Alias[] = [
    ...(folders ? [folders] : []),
    [folderOf(baseUrl), folderOf(headUrl)],
    [base.origin, head.origin],
    [base.host, head.host],
    [base.hostname, head.hostname],
    [base.port, head.port],
  ];
  return all.filter(([one, other]) => one && other && one !== other);
}

/** A name stands alone: port 300 is not in 3001, nor `shop.test` in `new.shop.test`. */
const patternOf = (name: string): string =>
  (/^\w/.test(name) ? String.raw`(?<![\w.-])` : '') +
  name.replace(/[^\w/:-]/g, '\\$&') +
  (/\w$/.test(name) ? String.raw`(?![\w-])` : '');

/** One pass, so that a name which has been put in is not replaced again. */
const patternOfAll = (aliases: Alias[]) => aliases.map(([name]) => patternOf(name)).join('|');

export function rename(text: string, aliases: Alias[]): string {
  const names = new Map(aliases);
  if (names.size === 0) return text;
  return text.replace(new RegExp(patternOfAll(aliases), 'g'), (name) => names.get(name)!);
}

/**
 * The aliases by which a page speaks of its own server. A name that the after shows too, such as
 * an address in a manual or a price of 3000, is the page's content and stays.
 */
export async function aliasesShownIn(after: Snapshot, aliases: Alias[]): Promise<Alias[]> {
  const tree = after.tree ? (JSON.parse(await readFile(after.tree, 'utf8')) as Tree) : undefined;
  const words = (tree?.nodes ?? []).flatMap((node) => WORDS.map((key) => node[key])).join('\n');
  const shows = (name: string) => new RegExp(patternOf(name)).test(words);
  return aliases.filter(([base, head]) => shows(head) && !shows(base));
}

/** Has a page of the base show the work tree's names. */
export async function renameInPage(page: Page, aliases: Alias[]): Promise<void> {
  if (aliases.length === 0) return;
  await page.evaluate(
    ([pattern, pairs]) => {
      const names = new Map(pairs);
      const renamed = (text: string) =>
        text.replace(new RegExp(pattern, 'g'), (name) => names.get(name)!);
      const roots: Node[] = [document];
      for (const root of roots) {
        const walker = document.createTreeWalker(root);
        for (let node; (node = walker.nextNode());) {
          if (node instanceof Element && node.shadowRoot) roots.push(node.shadowRoot);
          if (node.parentElement?.matches('script, style')) continue;
          if (node instanceof Text && renamed(node.data) !== node.data)
            node.data = renamed(node.data);
          if (!(node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement)) continue;
          for (const key of ['value', 'placeholder'] as const)
            if (renamed(node[key]) !== node[key]) node[key] = renamed(node[key]);
        }
      }
    },
    [patternOfAll(aliases), aliases] as const,
  );
}

/** A capture of the base with the work tree's addresses in all that is not drawn. */
export function renameCapture({ page, tree, ...picture }: Capture, aliases: Alias[]): Capture {
  // A bare number may be anything, such as a length in a style.
  const named = aliases.filter(([name]) => !/^\d+$/.test(name));
  const reviver = (kept: readonly string[]) => (key: string, value: unknown) =>
    typeof value === 'string' && !kept.includes(key) ? rename(value, named) : value;
  const signals = page && (JSON.parse(JSON.stringify(page), reviver([])) as typeof page);
  return {
    ...picture,
    page: signals && { ...signals, text: page.text },
    tree: tree && JSON.stringify(JSON.parse(tree, reviver(WORDS))),
  };
}
