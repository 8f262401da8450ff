import type { Box } from '../../../../shared/signals.ts';
import { contains, grow, overlaps } from '../../boxes.ts';
import { align, type Alignment, type Pair, pairReplacements } from './align.ts';
import type { Comparison } from './comparison.ts';
import { findDialog } from './dialog.ts';
import { withoutStrayDividers } from './dividers.ts';
import type { Element } from './elements.ts';
import { type Finding, findingOf, isDivider, placesOf } from './finding.ts';
import { slideAcrossFold } from './fold.ts';
import { isStill, recolouring } from './likeness.ts';
import { absorb, joinNeighbours } from './merge.ts';
import { explainResize, explainWrapper } from './panels.ts';
import { findPictures } from './pictures.ts';
import { findRemainder } from './remainder.ts';
import { findTouching } from './touching.ts';

/** With fewer of its marks left than this share, and this many gone and come, shapes tell little. */
const UNLIKE = { kept: 0.35, marks: 6, height: 0.5 };

/** Bounds the work when thousands of blotches differ. */
const MOST_ELEMENTS = 1500;

interface Classified {
  findings: Finding[];
  /** What is in both frames, or took another's place. None under a dialog, which dims them all. */
  pairs: Pair[];
  /** Too few shapes are left for the findings to be trusted. */
  isUnlike: boolean;
}

/** Every change between the frames. */
export function classify(whole: Comparison): Classified {
  const isCrowded = Math.max(whole.was.length, whole.now.length) > MOST_ELEMENTS;
  let comparison = isCrowded ? { ...whole, was: [], now: [] } : whole;
  let alignment = align(comparison);

  const dialog = findDialog(comparison, alignment);
  if (dialog) return { findings: dialog, pairs: [], isUnlike: false };
  // What lies in a picture is not matched part by part.
  const pictures = findPictures(comparison, alignment);
  if (pictures.length > 0) {
    const isOutside = (element: Element) =>
      !pictures
        .flatMap(placesOf)
        .some((box) => overlaps(box, element) && !contains(element, grow(box, 1)));
    const [was, now] = [comparison.was.filter(isOutside), comparison.now.filter(isOutside)];
    alignment = align((comparison = { ...comparison, was, now }));
  }

  alignment = findTouching(comparison, alignment);
  const { moves, gone, fresh } = slideAcrossFold(comparison, alignment);
  const replaced = pairReplacements(comparison, { ...alignment, gone, fresh });
  const found = [
    ...moves,
    ...pictures,
    ...findByElement(comparison, { ...alignment, gone, fresh }, replaced),
  ];
  const resized = replaced.filter(({ was }) => was.type !== 'mark');
  found.push(...resized.flatMap((pair) => explainResize(comparison, pair, found)));

  // A row's "Edit" is gone with its row, even though the next row's slid into its very place.
  const isInFlow = (box: Box) =>
    moves.some((move) => placesOf(move).some((block) => contains(block, box)));
  const real = found.filter((one) =>
    placesOf(one).some(
      (box) => comparison.changed.touches(grow(box, 1)) || (!isDivider(one) && isInFlow(box)),
    ),
  );
  const followers = real.length > 0 ? resized.flatMap(({ was, now }) => [was, now]) : [];
  const all = absorb([...real, ...findRemainder(comparison, real, followers)], explains);
  return {
    findings: withoutStrayDividers(joinNeighbours(comparison, all, alignment.kept)),
    pairs: [...alignment.kept, ...replaced],
    isUnlike: areUnlike(comparison, alignment.kept, gone, fresh),
  };
}

function findByElement(comparison: Comparison, { kept, gone, fresh }: Alignment, replaced: Pair[]) {
  const recoloured = kept.flatMap(({ was, now, ...offset }) => {
    const colours = recolouring(comparison, was, now, !isStill(offset));
    return colours ? { ...findingOf('recoloured', [was], [now]), colours } : [];
  });
  const rewritten = replaced
    .filter(({ was }) => was.type === 'mark')
    .map(({ was, now }) => findingOf('text', [was], [now]));

  const paired = new Set(replaced.flatMap(({ was, now }) => [was, now]));
  const stayed = kept.filter((pair) => isStill(pair) && pair.was.type === 'mark');
  const staying = stayed.map(({ was }) => was);
  const alone = (elements: Element[], as: (element: Element) => Finding) =>
    elements
      .filter((element) => !paired.has(element))
      .map((element) => explainWrapper(comparison, element, staying) ?? as(element));
  return [
    ...recoloured,
    ...rewritten,
    ...alone(gone, (element) => findingOf('removed', [element], [])),
    ...alone(fresh, (element) => findingOf('added', [], [element])),
  ];
}

/** Whether a finding inside another is only an effect of it. */
function explains(outer: Finding, inner: Finding): boolean {
  if (outer.kind === 'moved' || outer.kind === 'text') return false;
  if (outer.kind === inner.kind) return true;
  // A control that grows takes its label along.
  if (outer.kind === 'changed') return inner.kind === 'moved' && outer.now.length > 0;
  // A new background brings out edges, or hides them.
  return outer.kind === 'recoloured' && inner.kind !== 'moved' && isDivider(inner);
}

function areUnlike(comparison: Comparison, kept: Pair[], gone: Element[], fresh: Element[]) {
  const marks = (elements: Element[]) => elements.filter(({ type }) => type === 'mark').length;
  const lost = Math.min(marks(gone), marks(fresh));
  const left = marks(kept.map(({ was }) => was));
  const spread = comparison.changed.bounds().h > UNLIKE.height * comparison.after.height;
  return spread && lost >= UNLIKE.marks && left < UNLIKE.kept * (left + lost);
}
