// The secrets that a page shows, as an error page does with a database's URL.
import type { Frame, Page } from 'playwright-core';
import type { TextLine } from '../../../shared/signals.ts';
import { isSecretName } from '../../../shared/steps.ts';
import type { Tree, TreeNode } from '../../../shared/tree.ts';
import { looksRandom, mapStrings, secretsIn, withoutSecrets } from '../../system/secrets.ts';
import { inPage } from './call-page.ts';
import { forOwnFrames } from './own-frames.ts';
import { readTree } from './read-tree.ts';
import type { Tab } from './tab.ts';

interface Reading {
  tree: string;
  text: TextLine[];
}

interface ShownDocument {
  where: Page | Frame;
  secrets?: string[];
}

/** What was read of a page, less its secrets. If it shows any, the sources of their patterns too. */
export function withoutShownSecrets(read: Reading): Reading & { secrets?: string[] } {
  const tree = JSON.parse(read.tree) as Tree;
  const texts = [
    tree.title,
    ...read.text.map((line) => line.text),
    ...tree.nodes.flatMap(({ text, name, value, src }) => [text, name, value, src]),
    ...tree.styles.map((style) => style['background-image']),
    ...tree.hidden.flatMap((part) => part.texts),
  ];
  const found = [...new Set(texts)].flatMap((text) => (text ? secretsIn(text) : []));
  found.push(...tree.nodes.filter(isSecretField).map((node) => node.value!));
  // A revealed password is never read, so the page has to find it again by itself.
  if (found.length === 0)
    return tree.nodes.some((node) => node.isSecret) ? { ...read, secrets: [] } : read;

  const secrets = [...new Set(found)].sort((a, b) => b.length - a.length).map(patternOf);
  const any = new RegExp(secrets.join('|'), 'gi');
  const hide = (text: string) =>
    text.replace(any, (secret) => secret.replace(/[^\n]+/g, '[secret]'));
  // A secret may be wrapped over several rows.
  const hideInRows = <Row extends { text: string }>(rows: Row[]): Row[] => {
    const hidden = hide(rows.map((row) => row.text.replaceAll('\n', ' ')).join('\n')).split('\n');
    return rows.map((row, index) => ({ ...row, text: hidden[index]! }));
  };
  const { runs, ...rest } = tree;
  const shown = hideInRows(runs);
  // An element's own text may be a piece of a secret, which only the rows together show to be one.
  const holders = new Set(
    shown.flatMap((run, at) => (run.text === runs[at]!.text ? [] : run.node)),
  );
  const textOf = (at: number) =>
    shown.flatMap((run) => (run.node === at ? run.text : [])).join(' ');
  const nodes = rest.nodes.map((node, at) => ({
    ...node,
    ...(isSecretField(node) && { value: '[secret]' }),
    ...(holders.has(at) && { text: textOf(at).replace(/\s+/g, ' ').trim() }),
  }));
  const hidden = mapStrings({ ...rest, nodes }, (text) => hide(withoutSecrets(text)));
  const text = hideInRows(read.text);
  return { tree: JSON.stringify({ ...hidden, runs: shown }), text, secrets };
}

/** The app's iframes that its page may not look into, such as those from another port. */
export async function readOtherOrigins(tab: Tab): Promise<ShownDocument[]> {
  const found: ShownDocument[] = [];
  const hasReadAll = await forOwnFrames(tab.page, async (frame, element) => {
    const size = await element.evaluate((it) => ({
      w: it.contentDocument ? 0 : it.clientWidth,
      h: it.clientHeight,
    }));
    if (size.w * size.h <= 1) return;
    const read = await readTree(frame, { area: { x: 0, y: 0, ...size }, scale: 1 });
    found.push({ where: frame, secrets: withoutShownSecrets(read).secrets });
  });
  tab.hasUnreadFrame ||= !hasReadAll;
  return found;
}

/** Takes a picture with a bar in place of each secret. */
export async function coveringSecrets<T>(documents: ShownDocument[], shoot: () => Promise<T>) {
  const showing = documents.filter(({ secrets }) => secrets);
  try {
    for (const { where, secrets } of showing) await inPage(where, 'cover', secrets!.join('|'));
    return await shoot();
  } finally {
    for (const { where } of showing) await inPage(where, 'uncover').catch(() => {});
  }
}

/** A field for a token holds one long word. That for "Max tokens" does not. */
const isSecretField = ({ tag, role, value = '', name, id }: TreeNode): boolean =>
  tag !== 'select' &&
  role !== 'button' &&
  (looksRandom(value) || (/^\S{8,}$/.test(value) && isSecretName(`${name} ${id}`)));

/** A password that may be a word, as "postgres" is, counts only where it is given as a value. */
function patternOf(secret: string): string {
  const characters = [...secret.replace(/\s/g, '')].map((each) =>
    each.replace(/[$()*+.?[\\\]^{|}]/, '\\$&'),
  );
  const mayBeWord = secret.length < 8 || (secret.length < 16 && !/\d/.test(secret));
  return (mayBeWord ? '(?<=[:=]\\n?)' : '') + characters.join('\\s*');
}
