// Fields that have lost what they held. A form that is saved like that wipes the record.
import { parseSteps } from '../../../../shared/steps.ts';
import { quote } from '../../../../shared/text.ts';
import type { Tree, TreeNode } from '../../../../shared/tree.ts';
import { type Edited, isMeant } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';
import type { Layout } from '../layout.ts';

/** A zero often gives way to a placeholder. */
const TELLING = /[\p{L}1-9]/u;

const isField = ({ tag }: TreeNode): boolean => /^(?:input|textarea|select)$/.test(tag);

const isTextField = ({ tag, role }: TreeNode): boolean =>
  role === 'textbox' && (tag === 'input' || tag === 'textarea');

export function findBlankFields(edited: Edited): Finding[] {
  const { before, after, edit, page } = edited;
  // An edit may well have a form cleared once it has been sent.
  const isTypedIn = parseSteps(page?.steps ?? []).some(({ verb }) => /fill|press/.test(verb));
  if (!edit || isTypedIn || page?.click?.submission) return [];
  const counterpartOf = counterpartFinder(edited);
  const shown = new Set(edited.matching.after.texts(0));
  const blank = after.nodes.flatMap((field, node) => {
    if (!isTextField(field) || field.value || field.isSecret || field.refused) return [];
    const value = before.nodes[counterpartOf(node)]?.value;
    const isMoved = value && shown.has(value) && !before.nodes.some(({ text }) => text === value);
    return value && TELLING.test(value) && !isMoved && !isMeant(edited, [value])
      ? { node, value }
      : [];
  });
  return blank.map(({ node, value }) => ({
    ...findingAt(edited, node),
    group: 'blank fields',
    ...sureIf((blank.length > 1 && !edit.dropsPrefill) || edit.fillsField),
    what: 'is now empty',
    why: `it held ${quote(value, 40)}`,
  }));
}

/** A select that has no choice left but the one that it shows. */
export function findBareSelects(edited: Edited): Finding[] {
  const { before, after, edit } = edited;
  const counterpartOf = counterpartFinder(edited);
  return (after.tree.controls ?? []).flatMap(({ node, options }) => {
    if (options?.length !== 0 || after.node(node).disabled) return [];
    const olds = optionsOf(before.tree, counterpartOf(node));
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

/** Empty fields all look alike to the matching, so a field is known by its label or its id. */
function counterpartFinder({ before, after, matching }: Edited): (now: number) => number {
  const fieldsOf = ({ nodes }: Layout) => [...nodes.keys()].filter((at) => isField(nodes[at]!));
  const [olds, news] = [fieldsOf(before), fieldsOf(after)];
  const indexes = (['name', 'id'] as const).map((key) => {
    const keyOf = ({ tag, [key]: value }: TreeNode) => value && `${tag} ${value}`;
    const by = (layout: Layout, all: number[]) => Map.groupBy(all, (at) => keyOf(layout.node(at)));
    return { keyOf, had: by(before, olds), has: by(after, news) };
  });
  return (now) => {
    for (const { keyOf, had, has } of indexes) {
      const key = keyOf(after.node(now));
      if (key && had.get(key)?.length === 1 && has.get(key)?.length === 1) return had.get(key)![0]!;
    }
    const was = matching.was(now);
    const isSame = olds.length === news.length && before.nodes[was]?.name === after.node(now).name;
    return isSame ? was : -1;
  };
}

function findingAt({ after }: Edited, node: number) {
  const { name } = after.node(node);
  const who = name ? `The field ${quote(name, 40)}` : 'A field';
  return { kind: 'emptied' as const, node, box: after.shown(node), subject: `${node}`, who };
}
