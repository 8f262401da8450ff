import type { Page } from 'playwright-core';
import type { TextLine } from '../../../../../shared/signals.ts';
import { DECLARED_STYLES, RESOLVED_STYLES } from '../../../../../shared/tree.ts';
import { elementReader } from './elements.ts';
import { hiddenReader } from './hidden.ts';
import { ruleReader } from './rules.ts';
import { styleReader } from './styles.ts';
import { textReader } from './text.ts';
import { type Framing, walk } from './walk.ts';

/** Reading this many takes a few seconds. A page with more is a dump of data, not a design. */
const MAX_ELEMENTS = 60_000;

/** The page's `Tree` as JSON, and its visible lines of text, from one walk of the DOM. */
export async function readTree(
  page: Page,
  framing: Framing,
  maxElements = MAX_ELEMENTS,
): Promise<{ tree: string; text: TextLine[] }> {
  // Code that runs in the page can import nothing, so the walk is handed its readers as source.
  const call = (code: (...values: never[]) => unknown, ...values: unknown[]) =>
    `(${code.toString()})(${values.map((value) => JSON.stringify(value)).join()})`;
  const readers = `{
    elements: ${call(elementReader)},
    hidden: ${call(hiddenReader)},
    rules: ${call(ruleReader)},
    styles: ${call(styleReader, RESOLVED_STYLES, DECLARED_STYLES)},
    text: ${call(textReader)},
  }`;
  const { tree, lines } = await page.evaluate<ReturnType<typeof walk>>(
    `(${walk.toString()})(${JSON.stringify(framing)}, ${maxElements}, ${readers})`,
  );
  return { tree, text: JSON.parse(lines) as TextLine[] };
}
