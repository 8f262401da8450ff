// A new total that is just what comes of adding a column's texts as if they were numbers.
import { quote } from '../../../../shared/text.ts';
import { area } from '../../boxes.ts';
import { amountIn, columnsOf, textsOf } from '../columns.ts';
import { type Edited, FEWEST_ITEMS } from '../edited.ts';
import type { Finding } from '../finding.ts';

/** A shorter number is such a total by chance. */
const FEWEST_DIGITS = 3;

const digitsOf = (text: string): string => text.replace(/\D/g, '').replace(/^0+/, '');
const sum = (values: number[]): number => values.reduce((all, each) => all + each, 0);

export function findMisadded({ before, after, matching, edit }: Edited): Finding[] {
  const isNew = (node: number) => before.nodes[matching.was(node)]?.text !== after.node(node).text;
  const fresh = after.nodes.flatMap(({ text = '' }, node) =>
    digitsOf(text).length >= FEWEST_DIGITS && isNew(node) ? node : [],
  );
  if (fresh.length === 0) return [];
  const slips = new Map(
    [...columnsOf(after).values()].flatMap((cells) =>
      slipsOf(
        textsOf(
          after,
          cells.filter((cell) => !isNew(cell)),
        ),
      ),
    ),
  );
  return fresh.flatMap((node): Finding[] => {
    const text = after.node(node).text!;
    const why = slips.get(digitsOf(text.replace(/[.,]00\b/, ''))) ?? slips.get(digitsOf(text));
    if (!why || area(after.shown(node)) === 0 || edit?.types(digitsOf(text))) return [];
    const finding = { node, box: after.shown(node), subject: text, group: `${node}`, severity: 1 };
    return [{ ...finding, kind: 'junk_text', who: quote(text, 40), what: 'is a wrong total', why }];
  });
}

/** The digits of each wrong total that a column has, with its cause. */
function slipsOf(texts: string[]): Array<[string, string]> {
  const amounts = texts.map(amountIn);
  if (amounts.filter(Boolean).length < FEWEST_ITEMS || amounts.some(isNaN)) return [];
  // The rows' own numbers spell 123 or 12345, as many an address does.
  if (amounts.every((each, at) => each === amounts[0]! + at)) return [];
  const numerals = texts.map((text) => text.replace(/^\D+/, ''));
  const joined = [numerals, amounts].map((each) => digitsOf(each.join('')));
  const cut = [parseInt, parseFloat]
    .map((parse) => sum(numerals.map((each) => parse(each))))
    // To drop only the cents may be meant.
    .filter((total) => sum(amounts) - total > amounts.length)
    .map((total) => digitsOf(`${Number(total.toFixed(2))}`));
  const grouped = quote(texts.find((_, at) => amounts[at]! >= 1000) ?? '', 40);
  const slips = [
    ...joined.map((digits) => [
      digits,
      `amounts such as ${quote(texts[0]!, 40)} were joined as text`,
    ]),
    ...cut.map((digits) => [digits, `${grouped} was read only up to its separator`]),
  ] as Array<[string, string]>;
  return slips.filter(([digits]) => !texts.some((text) => digitsOf(text) === digits));
}
