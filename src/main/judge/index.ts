import type { Size } from '../../shared/check.ts';
import { isIgnored } from '../../shared/defects.ts';
import { coded } from '../../shared/findings.ts';
import { plain } from '../../shared/text.ts';
import { area, wholeOf } from './boxes.ts';
import { asOneChange, type Description } from './changes/description.ts';
import { describeChanges } from './changes/pixels/index.ts';
import { describeTrees, hasTree } from './changes/tree/index.ts';
import { describePinning } from './changes/tree/pinned.ts';
import { appDifference, areComparable, haveOneSize, haveOneTitle } from './compare.ts';
import { EditText } from './defects/edit-text.ts';
import { findControlFault, withControlFault } from './dead-control.ts';
import { asQuoted, type DefectReport, reportDefects } from './defects/index.ts';
import type { Difference } from './diff/index.ts';
import { CELL } from './diff/tally.ts';
import { inspect } from './health/index.ts';
import { isNewPage } from './health/lost-content.ts';
import { warnOfUnsteady } from './masks.ts';
import { explainNoChange } from './no-change/index.ts';
import { placeClicked } from './page/controls.ts';
import { describePhone } from './phone/describe.ts';
import { hasPhoneTree } from './phone/exact-text.ts';
import { haveSameTrouble } from './trouble.ts';
import type { Judgement, JudgeOptions, Screen } from './types.ts';

/** The share of the frame that justifies reading all of it. A list that slides touches less. */
const MUCH_CHANGED = 0.3;

/** Text for the history's search: OCR that is likelier right than wrong, and a bounded amount. */
const WORTH_SEARCHING = 0.5;
const LONGEST_SCREEN_TEXT = 20_000;

const NOTHING = { changed_ratio: 0, regions: [], changes: [], defects: [] };

/** The verdict on a screen, given the one from before the edit if there is one. */
export async function judge(
  before: Screen | undefined,
  after: Screen,
  options: JudgeOptions,
): Promise<Judgement> {
  const lines = new Set((after.signals.page?.text ?? after.tree?.runs)?.map(({ text }) => text));
  const read: Screen['read'] = async (box) => {
    const found = await after.read(box);
    for (const { text, confidence } of found) if (confidence >= WORTH_SEARCHING) lines.add(text);
    return found;
  };
  const decided = await decide(before, { ...after, read }, options);
  const { page } = after.signals;
  const fault = findControlFault(
    before?.signals.page?.click,
    page,
    page?.click && options.edit && new EditText(options.edit),
  );
  const judged = withControlFault(
    withDefects(decided, before, after, options),
    fault,
    placeClicked(page?.click?.name ?? '', after.pixels, fault && after.tree),
    options,
  );
  const screen_text = [...lines].map((line) => plain(line)).join('\n');
  return { ...judged, screen_text: screen_text.slice(0, LONGEST_SCREEN_TEXT) };
}

type Decision = Omit<Judgement, 'screen_text'>;

/** A new defect outweighs a change, and also the lack of one: a request can fail unseen. */
function withDefects(
  decided: Decision,
  before: Screen | undefined,
  after: Screen,
  options: JudgeOptions,
): Decision {
  if (decided.verdict === 'ERROR_SCREEN') return decided;
  const usable = decided.verdict === 'NO_BASELINE' ? undefined : before;
  const byTree = reportDefects(usable, after, options);
  const byPixels = decided.defects.filter(
    (one) => !byTree.defects.some(({ kind }) => kind === one.kind),
  );
  const reports = [byTree, reportUnreadable(byPixels, options)];
  const defects = reports.flatMap((each) => each.defects).sort((a, b) => +b.new - +a.new);
  const warnings = reports.flatMap((each) => each.warnings);
  const reason = reports.flatMap((each) => each.reason ?? []).join(' ');
  const listed = { ...decided, defects, warnings: [...decided.warnings, ...warnings] };
  if (!reason) return listed;
  // A page whose text is there but cannot be seen is not blank.
  const hasText = defects.some(({ kind }) => kind === 'invisible' || kind === 'covered');
  return decided.verdict === 'BLANK' && !hasText
    ? { ...listed, reason: `${decided.reason} ${reason}` }
    : { ...listed, verdict: 'BROKEN', reason, advice: undefined };
}

/** With no styles to go by, this is text that the pixels show to have become unreadable. */
function reportUnreadable(found: Judgement['defects'], options: JudgeOptions): DefectReport {
  const defects = found.filter((defect) => !isIgnored(defect, options.ignoredDefects));
  if (defects.length === 0 || options.defects === 'off') return { defects: [], warnings: [] };
  return options.defects === 'warn'
    ? { defects, warnings: defects.map(({ text }) => ({ code: 'defect', text })) }
    : {
        defects: defects.map(asQuoted),
        warnings: [],
        reason: defects.map(({ text }) => text).join(' '),
      };
}

async function decide(
  before: Screen | undefined,
  after: Screen,
  options: JudgeOptions,
): Promise<Decision> {
  const { platform, root } = options;
  const comparable = before && areComparable(before, after, platform);
  const difference = comparable ? await appDifference(before, after, options) : undefined;
  const thorough = !difference || isMuch(difference);
  const notice = options.isWrongAddress ? options.edit?.added : undefined;
  const { problem, loading, warnings } = await inspect(after, {
    before,
    platform,
    root,
    thorough,
    notice,
  });
  const masked = before && difference ? warnOfUnsteady(before, after) : [];
  const seen = { loading, warnings: [...warnings, ...coded('masked', masked)] };

  if (problem) return { ...NOTHING, ...seen, ...problem, changed_ratio: ratioOf(difference) };
  if (!before || !difference) {
    return { ...NOTHING, ...seen, verdict: 'NO_BASELINE', reason: whyNoBaseline(before, after) };
  }

  const changed = difference.changed.list.length > 0 || !haveOneSize(before, after);
  if (!changed && haveOneTitle(before, after)) {
    const pinning = describePinning(before, after);
    if (pinning) return { ...NOTHING, ...seen, ...pinning, verdict: 'PASS' };
    return {
      ...NOTHING,
      ...seen,
      ...explainNoChange(before, after, options),
      verdict: 'NO_CHANGE',
    };
  }
  const described = await describePass(before, after, difference, options);
  return { ...NOTHING, ...seen, ...described, verdict: 'PASS', changed_ratio: ratioOf(difference) };
}

async function describePass(
  before: Screen,
  after: Screen,
  difference: Difference,
  { platform, root }: JudgeOptions,
): Promise<Description> {
  if (isNewPage(after.signals.page, before.signals.page)) {
    const news = 'This is a new page: it was not found before the edit.';
    return asOneChange(wholeOf(after.pixels), after.pixels, news);
  }
  // With the frames swapped, a fault that both have does not count as gone.
  const { problem } =
    isMuch(difference) || !haveSameTrouble(before, after)
      ? await inspect(before, { before: after, platform, root, thorough: false })
      : {};
  const describe = async () =>
    hasPhoneTree(before) && hasPhoneTree(after)
      ? describePhone(before, after, difference)
      : hasTree(before) && hasTree(after)
        ? describeTrees(before, after, difference)
        : describeChanges(before, after, difference);
  if (!problem) return describe();
  const relief =
    problem.verdict === 'BLANK' ? 'The screen is no longer blank.' : 'The error screen is gone.';
  // To list the words of an error as removals would only mislead, as would a crashed page's void.
  const wasVoid = before.signals.page?.text.length === 0;
  if (isMuch(difference) || wasVoid)
    return asOneChange(difference.changed.bounds(), after.pixels, relief);
  const described = await describe();
  return { ...described, reason: `${relief} ${described.reason}` };
}

const isMuch = ({ changed, after }: Difference) =>
  changed.list.length * CELL ** 2 >= MUCH_CHANGED * area(wholeOf(after));

const ratioOf = (difference?: Difference) =>
  difference
    ? Number((difference.changed.pixels / area(wholeOf(difference.after))).toPrecision(3))
    : 0;

function whyNoBaseline(before: Screen | undefined, after: Screen): string {
  if (!before) return 'There is no earlier shot to compare with.';
  const windows = [before, after].flatMap(({ signals }) => signals.page?.viewport ?? []);
  const isResized = windows.length === 2 && windows[0]!.width !== windows[1]!.width;
  const [was, now] = isResized ? [windows[0]!, windows[1]!] : [before.pixels, after.pixels];
  const rotated = was.width === now.height && was.height === now.width;
  const cause = rotated ? 'The screen was rotated' : 'The screen is another size';
  return `${cause} (${sizeOf(was)}, now ${sizeOf(now)}), so the two shots cannot be compared.`;
}

const sizeOf = ({ width, height }: Size) => `${width}x${height}`;
