// Fields that have lost what they held. A form that is saved like that wipes the record.
import { parseSteps } from '../../../../shared/steps.ts';
import { quote } from '../../../../shared/text.ts';
import type { Tree, TreeNode } from '../../../../shared/tree.ts';
import { type Edited, isMeant } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';

/** A zero often gives way to a placeholder. */
const TELLING = /[\p{L}1-9]/u;

const isTextField = ({ tag, role }: TreeNode): boolean =>
  role === 'textbox' && (tag === 'input' || tag === 'textarea');

export function findBlankFields(edited: Edited): Finding[] {
  const { before, after, edit, page } = edited;
  // An edit may well have a form cleared once it has been sent.
  const isTypedIn = parseSteps(page?.steps ?? []).some(({ verb }) => /fill|press/.test(verb));
  if (!edit || isTypedIn || page?.click?.submission) return [];
  const shown = new Set(edited.matching.after.texts(0));
  const blank = after.nodes.flatMap((field, node) => {
    if (!isTextField(field) || field.value || field.isSecret || field.refused) return [];
    const value = before.nodes[counterpartOf(edited, node)]?.value;
    const isMoved = value && shown.has(value) && !before.nodes.some(({ text }) => text === value);
    return value && TELLING.test(value) && !isMoved && !isMeant(edited, [value])
      ? { node, value }
      : [];
  });
  return blank.map(({ node, value }) => ({
    ...findingAt(edited, node),
    group: 'blank fields',
    ...sureIf(blank.length > 1 || edit.fillsField),
    what: 'is now empty',
    why: `it held ${quote(value, 40)}`,
  }));
}

/** A select that has no choice left but the one that it shows. */
export function findBareSelects(edited: Edited): Finding[] {
  const { before, after, edit } = edited;
  return (after.tree.controls ?? []).flatMap(({ node, options }) => {
    if (options?.length !== 0 || after.node(node).disabled) return [];
    const olds = optionsOf(before.tree, counterpartOf(edited, node));
    if (olds.length < 2 || isMeant(edited, olds)) return [];
    return {
      ...findingAt(edited, node),
      group: `${node}`,
      // Its options may now wait for a choice in another field.
      ...sureIf(!!edit && !edit.dropsMarkup && !edit.addsCondition),
      what: 'has no options left',
      why: `it had ${quote(olds[0]!, 40)} and others`,
    };
  });
}

const optionsOf = ({ controls }: Tree, at: number): string[] =>
  controls?.find(({ node }) => node === at)?.options ?? [];

/** Empty fields all look alike to the matching, so a field is known by its id or its label. */
function counterpartOf({ before, after, matching }: Edited, now: number): number {
  const field = after.node(now);
  for (const key of ['name', 'id'] as const) {
    const isSame = (each: TreeNode) => each.tag === field.tag && each[key] === field[key];
    const [olds, news] = [before, after].map(({ nodes }) => nodes.filter(isSame));
    if (field[key] && olds!.length === 1 && news!.length === 1)
      return before.nodes.indexOf(olds![0]!);
  }
  const was = matching.was(now);
  const fieldsIn = ({ nodes }: Tree) => nodes.filter(({ tag }) => tag === field.tag).length;
  const isSameForm = fieldsIn(before.tree) === fieldsIn(after.tree);
  return isSameForm && before.nodes[was]?.name === field.name ? was : -1;
}

function findingAt({ after }: Edited, node: number) {
  const { name } = after.node(node);
  const who = name ? `The field ${quote(name, 40)}` : 'A field';
  return { kind: 'emptied' as const, node, box: after.shown(node), subject: `${node}`, who };
}
