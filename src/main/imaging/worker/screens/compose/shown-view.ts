// A view as the picture needs it: its frames, and what to box in them.
import { type Change, DESKTOP, type Region, type Size } from '../../../../../shared/check.ts';
import { numberFindings } from '../../../../../shared/findings.ts';
import type { Box, Signals } from '../../../../../shared/signals.ts';
import type { ChangeKind, DefectKind } from '../../../../../shared/verdicts.ts';
import { area, grow, overlaps, shift, toBox, union } from '../../../../judge/boxes.ts';
import { groupLinked } from '../../../../judge/groups.ts';
import type { Judgement, Pixels, Screen } from '../../../../judge/types.ts';

type Found = Pick<Judgement, 'verdict' | 'changed_ratio' | 'regions' | 'changes' | 'defects'>;

export type Side = 'before' | 'after';

/** One box, on either side or on both. A change to several elements has a highlight for each. */
export interface Highlight extends Partial<Record<Side, Box>> {
  number: number;
  kind: ChangeKind | DefectKind;
}

export interface ShownView {
  label: string;
  /** No pixel differs, so the after frame stands for both. */
  isUnchanged: boolean;
  /** Missing when the screen is shown once. */
  before?: Pixels;
  after: Pixels;
  isPage: boolean;
  /** Frame pixels to a point, which is the size at which text is made to be read. */
  density: number;
  /** What a person sees of the frame without scrolling. */
  screen: Box;
  highlights: Highlight[];
}

/** A little more than a phone has, so that its small print stays sharp. */
const PHONE_POINTS = 480;
/** Height over width, from a small old phone to the tallest. */
const PHONE_ASPECTS = { least: 1.7, most: 2.4 };
/** A screenshot that is wider than a full HD screen comes from a dense display. */
const WIDEST_PLAIN_SCREEN = 1920;

export function toShownView(view: {
  label: string;
  before?: Screen;
  after: Screen;
  judgement: Found;
}): ShownView {
  const { label, judgement } = view;
  const { pixels: after, signals, tree } = view.after;
  const { verdict, changed_ratio, regions } = judgement;
  const isUnchanged =
    verdict === 'NO_CHANGE' || (verdict === 'PASS' && changed_ratio === 0 && regions.length === 0);
  const before = isUnchanged || verdict === 'NO_BASELINE' ? undefined : view.before?.pixels;
  const isPage = signals.page !== undefined;
  const density = isPage ? (tree?.scale ?? 1) : densityOf(after);
  const width = Math.max(after.width, before?.width ?? 0);
  const viewport = viewportOf(signals);
  const screen = isPage
    ? { x: tree?.viewport.x ?? 0, y: 0, w: viewport.width * density, h: viewport.height * density }
    : { x: 0, y: 0, w: width, h: PHONE_ASPECTS.most * width };
  const all = highlightsOf(judgement, before, after).filter(
    (highlight) => area(placeOf(highlight)) > 0,
  );
  // A box round all that a change pushed down a page would only hide the change.
  const highlights = isPage && all.some(isCause) ? all.filter(isCause) : all;
  return { label, isUnchanged, before, after, isPage, density, screen, highlights };
}

/** Whether it is more than content that slid, which has no box on the before side. */
export const isCause = ({ kind, before }: Highlight): boolean =>
  kind !== 'moved' || before !== undefined;

export const viewportOf = ({ page }: Signals): Size => page?.viewport ?? DESKTOP;

export const placeOf = (highlight: Highlight): Box => (highlight.after ?? highlight.before)!;

function densityOf({ width, height }: Size): number {
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  const isPhone = height >= PHONE_ASPECTS.least * width && long <= PHONE_ASPECTS.most * short;
  if (isPhone) return Math.max(1, width / PHONE_POINTS);
  return width > WIDEST_PLAIN_SCREEN ? 2 : 1;
}

function highlightsOf(judgement: Found, before: Size | undefined, after: Size): Highlight[] {
  const found = numberFindings(judgement, judgement.defects, before !== undefined);
  const changes = before && judgement.verdict !== 'BROKEN' ? found.changes : [];
  return [
    ...changes.flatMap(({ number, change }) =>
      joinTouching(
        (change.parts ?? [change]).map((part) => ({
          number,
          kind: change.kind,
          ...boxesOf(change, part, before!, after),
        })),
      ),
    ),
    ...found.defects.flatMap(({ number, defect: { kind, region } }) =>
      region ? [{ number, kind, after: toBox(region, after) }] : [],
    ),
  ];
}

/** The cells of a column get one box, and not a ladder. */
function joinTouching(highlights: Highlight[]): Highlight[] {
  const touch = (a: Highlight, b: Highlight) => overlaps(grow(placeOf(a), 1), placeOf(b));
  return groupLinked(highlights, touch).map((group) => {
    const span = (side: Side) =>
      group[0]![side] && union(group.flatMap((highlight) => highlight[side] ?? []));
    return { ...group[0]!, before: span('before'), after: span('after') };
  });
}

/** What went is marked where it was, what came or moved where it is, and the rest on both sides. */
function boxesOf(
  { kind, distance }: Change,
  { region, region_before }: { region: Region; region_before?: Region },
  before: Size,
  after: Size,
): Pick<Highlight, Side> {
  if (kind === 'removed') return { before: toBox(region, before) };
  const box = toBox(region, after);
  if (region_before) return { before: toBox(region_before, before), after: box };
  if (kind === 'added' || kind === 'moved') return { after: box };
  return { before: shift(box, -(distance?.dx ?? 0), -(distance?.dy ?? 0)), after: box };
}
