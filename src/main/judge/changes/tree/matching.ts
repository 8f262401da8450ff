import { type Outline, ownText } from '../../page/outline.ts';

/** What is known of each element of one tree, by its index. */
export interface Fingerprints {
  /** Equal for two elements, of either tree, that hold the same tags, words and pictures. */
  content: Int32Array;
  /** Equal for two elements that hold the same tags. */
  shape: Int32Array;
  /** How many letters it holds, with each picture counted as a word. */
  letters: Int32Array;
  /** Its counterpart in the other tree, or -1. */
  partner: Int32Array;
}

/** A picture tells its element from another about as well as a long word does. */
const LETTERS_PER_PICTURE = 8;

/** Which element before the edit is which after it. `was` and `now` are indexes into each tree. */
export class Matching {
  readonly before: Outline;
  readonly after: Outline;
  readonly old: Fingerprints;
  readonly new: Fingerprints;

  constructor(before: Outline, after: Outline) {
    const numbers = new Map<string, number>();
    this.before = before;
    this.after = after;
    this.old = fingerprintsOf(before, numbers);
    this.new = fingerprintsOf(after, numbers);
  }

  /** What an element has become, or -1. */
  now(was: number): number {
    return this.old.partner[was] ?? -1;
  }

  /** What an element used to be, or -1. */
  was(now: number): number {
    return this.new.partner[now] ?? -1;
  }

  haveSameContent(was: number, now: number): boolean {
    return this.old.content[was] === this.new.content[now];
  }

  /** Pairs two elements that are both free, and with them all they hold if that is the same. */
  pair(was: number, now: number): void {
    if (this.now(was) >= 0 || this.was(now) >= 0) return;
    const length = this.haveSameContent(was, now) ? this.before.ends[was]! - was : 1;
    for (let step = 0; step < length; step++) {
      if (this.now(was + step) >= 0 || this.was(now + step) >= 0) continue;
      this.old.partner[was + step] = now + step;
      this.new.partner[now + step] = was + step;
    }
  }

  /** In the order of the new document. A pair that is made on the way is reached too. */
  *pairs(): Generator<[was: number, now: number], undefined> {
    for (const now of this.after.nodes.keys()) if (this.was(now) >= 0) yield [this.was(now), now];
  }
}

function fingerprintsOf(page: Outline, numbers: Map<string, number>): Fingerprints {
  const list = () => new Int32Array(page.nodes.length);
  const prints = { content: list(), shape: list(), letters: list(), partner: list().fill(-1) };
  const { content, shape, letters } = prints;
  const numberOf = (key: string) => numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
  for (let at = page.nodes.length - 1; at >= 0; at--) {
    const node = page.node(at);
    const words = ownText(node) ?? '';
    const children = page.children(at);
    const inner = (of: Int32Array) => children.map((child) => of[child]).join();
    content[at] = numberOf(`${node.tag} ${inner(content)} ${node.src ?? ''} ${words}`);
    shape[at] = numberOf(`${node.tag} ${inner(shape)}`);
    letters[at]! += words.length + (node.src ? LETTERS_PER_PICTURE : 0);
    if (node.parent >= 0) letters[node.parent]! += letters[at]!;
  }
  return prints;
}

/** The members of a longest rising subsequence: those that kept their order while others moved. */
export function inOrder<Item>(items: Item[], rank: (item: Item) => number): Item[] {
  const tails: number[] = [];
  const previous = items.map((item, at) => {
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (rank(items[tails[middle]!]!) < rank(item)) low = middle + 1;
      else high = middle;
    }
    tails[low] = at;
    return tails[low - 1];
  });
  const kept: Item[] = [];
  for (let at = tails.at(-1); at !== undefined; at = previous[at]) kept.push(items[at]!);
  return kept.reverse();
}
