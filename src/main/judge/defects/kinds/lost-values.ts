// A value that every row of a list had and only some still have, though the edit still prints it.
import { count, quote } from '../../../../shared/text.ts';
import { columnsOf, textsOf } from '../columns.ts';
import { type Edited, FEWEST_ITEMS, isMeant } from '../edited.ts';
import type { Finding } from '../finding.ts';

export function findLostValues(edited: Edited): Finding[] {
  const { before, after, matching, edit } = edited;
  if (!edit?.reprintsValues || edit.addsCondition || edit.dropsMarkup) return [];
  const left = new Set([
    ...matching.after.texts(0),
    ...after.tree.hidden.flatMap((it) => it.texts),
  ]);
  const textAt = (was: number) => before.node(was).text!;
  const had = Map.groupBy(matching.before.texts(0), String);
  const isOwnAndLeft = (text: string) => had.get(text)!.length === 1 && left.has(text);
  const columns = [...columnsOf(after).values()];
  return [...columnsOf(before)].flatMap(([group, cells]): Finding[] => {
    const kept = cells.find((was) => left.has(textAt(was)));
    const gone = cells.filter((was) => !left.has(textAt(was)));
    if (kept === undefined || new Set(gone.map(textAt)).size < FEWEST_ITEMS) return [];
    // If the column is as long as it was, its values have only changed.
    const column = columns.find((each) => textsOf(after, each).includes(textAt(kept)));
    if (!column || column.length > cells.length - gone.length) return [];
    // A filter takes whole rows away.
    const rows = gone.map((was) => before.pathFrom(was, kept).at(-1) ?? was);
    const isLeft = (row: number) =>
      matching.now(row) >= 0 && matching.before.texts(row).some(isOwnAndLeft);
    const [node, texts] = [matching.now(rows[0]!), gone.map(textAt)];
    if (node < 0 || !rows.every(isLeft) || isMeant(edited, texts)) return [];
    return [
      {
        kind: 'emptied',
        node,
        box: after.shown(node),
        subject: texts[0]!,
        group,
        severity: 1,
        who: quote(texts[0]!, 40),
        what: 'is gone',
        why: `${gone.length} of ${count(cells.length, 'row')} no longer show this value`,
      },
    ];
  });
}
