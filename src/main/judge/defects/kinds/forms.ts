// A form that has lost a hidden field, such as its token. It looks the same, and may have no button to try.
import { TOKEN_FIELD } from '../../../../shared/controls.ts';
import { quote } from '../../../../shared/text.ts';
import type { FormFacts, Tree } from '../../../../shared/tree.ts';
import { type Finding, sureIf } from '../finding.ts';
import { isControl } from '../harmless.ts';
import type { Layout } from '../layout.ts';

/** No edit of the app's own code makes these needless. Any other may now be read from elsewhere. */
const isForFramework = (name: string) => TOKEN_FIELD.test(name) || name === '_method';

export function findLostHiddenFields(layout: Layout, before?: Tree): Finding[] {
  const byAction = ({ forms = [] }: Partial<Tree> = {}) => Map.groupBy(forms, (it) => it.action);
  const olds = byAction(before);
  return [...byAction(layout.tree)].flatMap(([action, forms]) => {
    const earlier = olds.get(action);
    // Of several forms with one address, only their order tells which is which.
    if (earlier?.length !== forms.length) return [];
    return forms.flatMap((form, at): Finding[] => {
      const name = lostField(earlier[at]!, form);
      if (name === undefined) return [];
      const { node } = form;
      const inner =
        node === undefined ? [] : [...layout.subtree(node)].map((it) => layout.node(it));
      const last = inner.findLast(isControl);
      const words = last?.name ?? last?.placeholder;
      return [
        {
          kind: 'dead_control',
          node,
          box: node === undefined ? undefined : layout.shown(node),
          subject: name,
          group: name,
          ...sureIf(isForFramework(name)),
          isLoss: true,
          who: words ? `The form with ${quote(words, 40)}` : 'A form',
          what: `no longer sends the field ${quote(name, 40)}`,
        },
      ];
    });
  });
}

/** A hidden field may go with the visible one that it serves, or give way to another. */
function lostField(was: FormFacts, now: FormFacts): string | undefined {
  const isSameForm =
    was.visible.every((name) => now.visible.includes(name)) &&
    now.hidden.every((name) => was.hidden.includes(name));
  const isSent = (name: string) => now.hidden.includes(name) || now.visible.includes(name);
  return isSameForm ? was.hidden.find((name) => !isSent(name)) : undefined;
}
