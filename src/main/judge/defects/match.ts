import { ancestryOf, type Tree } from '../../../shared/tree.ts';
import { type Finding, isDefect } from './finding.ts';
import { SIDEWAYS } from './kinds/sideways.ts';

/** What was nearly a defect is a new one once it is this many times worse. */
const MUCH_WORSE = 2;
/** So many of a node's ancestors tell what sort of place it is in. */
const ANCESTORS = 3;

export interface Findings {
  tree: Tree;
  findings: Finding[];
}

type Key = (finding: Finding, tree: Tree) => string | undefined;

// The ways to know a finding again, surest first. None goes by where it is drawn.
const BY_WORDS: Key[] = [
  ({ node, subject }, tree) => `${ancestryKey(tree, node)} ${subject}`,
  // The same words, in new markup.
  ({ subject }) => (subject === SIDEWAYS ? undefined : subject),
];
const BY_PLACE: Key[] = [
  // New words in the same sort of place: a clock, or random data. A new address is a new failure.
  ({ kind, node }, tree) => (kind === 'broken_image' ? undefined : ancestryKey(tree, node)),
  // New words and new classes, in the very same place.
  ({ kind, node }, tree) => (kind === 'broken_image' ? undefined : positionKey(tree, node)),
  // Other words have moved under the same cover, or up to the same edge.
  ({ culprit }, tree) => ancestryKey(tree, culprit),
];

/** The findings of `after` that `before` lacked. Each old one accounts for one at most. */
export function newFindings(before: Findings, after: Findings): Set<Finding> {
  const fresh = new Set(after.findings);
  const unclaimed = new Set(before.findings);
  for (const key of [...BY_WORDS, ...BY_PLACE]) {
    const keyOf = (finding: Finding, tree: Tree) => {
      const own = key(finding, tree);
      return own && `${finding.kind} ${own}`;
    };
    // What was no slip excuses only its own words.
    const olds = [...unclaimed].filter((old) => !old.isInnocent || BY_WORDS.includes(key));
    const candidates = Map.groupBy(olds.reverse(), (old) => keyOf(old, before.tree));
    candidates.delete(undefined);
    for (const finding of fresh) {
      if (finding.isLoss) continue;
      const old = candidates.get(keyOf(finding, after.tree))?.pop();
      if (!old) continue;
      unclaimed.delete(old);
      if (!hasWorsened(old, finding)) fresh.delete(finding);
    }
  }

  // Text wraps anew and rows are added, which multiplies the effects of a cause that was there.
  const known = after.findings.filter((each) => !fresh.has(each) && isDefect(each));
  const oldCauses = new Set(known.map((finding) => causeOf(finding, after.tree)));
  const wasAsWide = before.findings.some(isSideways) && after.tree.extent.w <= before.tree.extent.w;
  // Words that stuck out of their box meet whatever has come to stand beside it.
  const stuckOut = new Set(
    before.findings.filter(sticksOut).map((old) => wordsOf(old, before.tree)),
  );
  const meetsNeighbour = (finding: Finding) =>
    (finding.kind === 'covered' || finding.kind === 'overlap') &&
    stuckOut.has(wordsOf(finding, after.tree) ?? '');
  for (const finding of fresh) {
    const isOld = oldCauses.has(causeOf(finding, after.tree)) || (wasAsWide && isSideways(finding));
    if (isOld || meetsNeighbour(finding)) fresh.delete(finding);
  }
  return fresh;
}

const hasWorsened = (old: Finding, now: Finding): boolean =>
  !isDefect(old) && isDefect(now) && now.severity >= MUCH_WORSE * old.severity;

const isSideways = (finding: Finding) => finding.subject === SIDEWAYS && isDefect(finding);

const sticksOut = (finding: Finding) =>
  finding.kind === 'overflow' && finding.subject !== SIDEWAYS && isDefect(finding);

const wordsOf = ({ node = -1 }: Finding, { nodes }: Tree) => nodes[node]?.text;

/** One box covers whatever comes under it, and one that is too small cuts all the rows of a table. */
function causeOf({ kind, node, group }: Finding, tree: Tree): string {
  if (kind === 'covered' || kind === 'distorted' || kind === 'unreachable')
    return `${kind} ${group}`;
  const isOfLayout = kind === 'clipped' || kind === 'overflow' || kind === 'overlap';
  return `${kind} ${group} ${isOfLayout ? ancestryKey(tree, node) : node}`;
}

/** The tags and classes of a node and its nearest ancestors. */
function ancestryKey(tree: Tree, index: number | undefined): string | undefined {
  if (index === undefined) return undefined;
  const nearest = ancestryOf(tree, index).slice(0, ANCESTORS + 1);
  return nearest.map(({ tag, classes }) => `${tag}.${classes}`).join(' ');
}

/** A node's place among its siblings, and that of each of its ancestors. */
function positionKey(tree: Tree, index: number | undefined): string | undefined {
  if (index === undefined) return undefined;
  return ancestryOf(tree, index)
    .map(({ nth }) => nth)
    .join(' ');
}
