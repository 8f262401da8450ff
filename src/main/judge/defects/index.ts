// What any person would call broken on a screen, and whether the edit brought it.
import { isIgnored } from '../../../shared/defects.ts';
import { coded } from '../../../shared/findings.ts';
import type { IgnoredDefect } from '../../../shared/history.ts';
import { hasCrashed } from '../../../shared/signals.ts';
import { count, plain } from '../../../shared/text.ts';
import { hasStyles } from '../../../shared/tree.ts';
import { area, clip, sharedArea, toRegion } from '../boxes.ts';
import { ignoredBoxes, unsteadyBoxes } from '../masks.ts';
import { lastSteps, selectorOf } from '../page/selector.ts';
import type { Judgement, JudgeOptions, Screen } from '../types.ts';
import { EditText } from './edit-text.ts';
import { findingsOn } from './find.ts';
import { type Finding, isDefect, sureIf } from './finding.ts';
import { mayHaveFailed } from './kinds/missing.ts';
import { type Findings, newFindings } from './match.ts';
import { comesOfSetting } from './setting.ts';

type Defect = Judgement['defects'][number];

/** A page with more has one big fault, and the list goes into an agent's context. */
const MAX_DEFECTS = 30;
const NAMED_IN_REASON = 5;
const NAMED_IN_WARNINGS = 3;
const LONGEST_SELECTOR = { field: 300, sentence: 90 };

export interface DefectReport {
  /** The new ones first. */
  defects: Defect[];
  warnings: Judgement['warnings'];
  /** Set when the screen is BROKEN. */
  reason?: string;
}

/** The defects of `after`. Only those that `before` is known to have lacked make it BROKEN. */
export function reportDefects(
  before: Screen | undefined,
  after: Screen,
  options: Pick<JudgeOptions, 'defects' | 'ignore' | 'ignoredDefects' | 'edit' | 'isDarkPart'>,
): DefectReport {
  const { defects: mode = 'fail', ignore, ignoredDefects = [], edit } = options;
  if (mode === 'off' || !after.tree) return { defects: [], warnings: [] };
  const masks = [...ignoredBoxes(before ?? after, after, ignore), ...unsteadyBoxes(after)];
  const isMasked = ({ box }: Finding) =>
    box !== undefined && masks.some((mask) => sharedArea(mask, box) > area(box) / 2);
  const sound = before && couldShowDefects(before) ? before : undefined;
  const editText = edit && new EditText(edit);
  const findings = findingsOn(after, sound, editText).filter(
    (finding) => (isDefect(finding) || finding.warns) && !finding.isEffect && !isMasked(finding),
  );
  const earlier = sound && findings.length > 0 ? findingsBefore(sound) : undefined;
  const fresh = earlier ? newFindings(earlier, { tree: after.tree, findings }) : new Set<Finding>();
  for (const finding of fresh) if (mayBeOld(finding, sound!)) fresh.delete(finding);
  const isOfSetting = comesOfSetting(sound?.tree, after, options.isDarkPart, editText);
  for (const finding of earlier ? fresh : findings)
    if (isDefect(finding) && isOfSetting(finding)) Object.assign(finding, sureIf(false));

  const listWhere = (wanted: (finding: Finding) => boolean) =>
    without(ignoredDefects, groupByCause(findings.filter(wanted), after, fresh));
  const brought = listWhere((finding) => isDefect(finding) && fresh.has(finding));
  const old = listWhere((finding) => isDefect(finding) && !fresh.has(finding));
  const slight = listWhere((finding) => !isDefect(finding) && (!earlier || fresh.has(finding)));

  const fails = mode === 'fail' && brought.total > 0;
  const warned = fails ? NONE : earlier ? brought : old;
  const unlisted = brought.total + old.total - MAX_DEFECTS;
  return {
    defects: [
      ...brought.defects.map((one, at) => (fails && at < NAMED_IN_REASON ? asQuoted(one) : one)),
      ...old.defects,
    ].slice(0, MAX_DEFECTS),
    warnings: [
      ...coded('defect', sentences(warned, NAMED_IN_WARNINGS, 'defect')),
      ...coded('slight_fault', sentences(slight, NAMED_IN_WARNINGS, 'slight fault')),
      ...coded('cut', after.tree.cut ? [after.tree.cut] : []),
      ...coded(
        'unlisted',
        unlisted > 0 && !before ? [`Only the first ${MAX_DEFECTS} defects are listed.`] : [],
      ),
    ],
    ...(fails && { reason: sentences(brought, NAMED_IN_REASON, 'new defect').join(' ') }),
  };
}

export const asQuoted = (defect: Defect): Defect => ({ ...defect, quoted: true });

/** A page that was down hid its defects, and mending it is not what brought them. */
function couldShowDefects({ tree, signals }: Screen): boolean {
  if (!tree || !signals.page)
    return tree !== undefined && !hasStyles(tree) && !signals.device?.build;
  const { unreachable, overlay, hung, status = 200 } = signals.page;
  return !unreachable && !overlay && !hung && status < 500 && !hasCrashed(signals.page);
}

/** Nothing if the page had no styles, which hid its defects too. */
function findingsBefore(before: Screen): Findings | undefined {
  const findings = findingsOn(before);
  const isBare = findings.some(({ kind }) => kind === 'unstyled');
  return isBare ? undefined : { tree: before.tree!, findings };
}

/** Whether the before does not say enough to tell that it lacked a finding. */
function mayBeOld({ kind, subject, needsDetail }: Finding, { tree, signals }: Screen): boolean {
  const isDetailed = tree!.ghosts !== undefined;
  if (kind === 'failed_request') return mayHaveFailed(subject, signals.page!, isDetailed);
  return needsDetail === true && !isDetailed;
}

interface DefectList {
  /** The first `MAX_DEFECTS`. */
  defects: Defect[];
  total: number;
}
const NONE: DefectList = { defects: [], total: 0 };

function without(ignored: IgnoredDefect[], { defects, total }: DefectList): DefectList {
  const left = defects.filter((defect) => !isIgnored(defect, ignored));
  return { defects: left, total: total - (defects.length - left.length) };
}

/** The initial in a logo or an avatar names no place. */
const isTelling = ({ who }: Finding) => /\p{L}{3}/u.test(who);

/** One defect for each cause. */
function groupByCause(findings: Finding[], screen: Screen, fresh: Set<Finding>): DefectList {
  const groups = joinSameOverflows([
    ...Map.groupBy(findings, ({ kind, group }) => `${kind} ${group}`).values(),
  ]);
  const defects = groups.slice(0, MAX_DEFECTS).map((group): Defect => {
    const { kind, node, box, who, what, plainly = what, why } = group.find(isTelling) ?? group[0]!;
    const path = node === undefined ? null : selectorOf(screen.tree!, node);
    const [selector = null, short] = [LONGEST_SELECTOR.field, LONGEST_SELECTOR.sentence].map(
      (length) => path && plain(lastSteps(path, length), length),
    );
    const others = new Set(group.map((each) => each.node)).size - 1;
    const where = short && ` (${short}${others > 0 ? `, and ${others} more` : ''})`;
    const isInFrame = box && area(clip(box, screen.pixels)) > 0;
    return {
      kind,
      text: plain(`${who}${where ?? ''} ${what}${why ? `: ${why}` : ''}.`),
      gist: plain(`${who} ${plainly}.`),
      region: isInFrame ? toRegion(box, screen.pixels) : null,
      selector,
      new: fresh.has(group[0]!),
    };
  });
  return { defects, total: groups.length };
}

/** One rule of a style sheet can make many elements too wide, which is one thing to mend. */
function joinSameOverflows(groups: Finding[][]): Finding[][] {
  const alike = Map.groupBy(groups, ([first], index) =>
    first?.kind === 'overflow' && first.why ? `${first.what} ${first.why}` : index,
  );
  return [...alike.values()].map((same) => same.flat());
}

function sentences({ defects, total }: DefectList, limit: number, noun: string): string[] {
  const named = defects.slice(0, limit).map(({ text }) => text);
  return total > limit ? [...named, `And ${count(total - limit, `more ${noun}`)}.`] : named;
}
