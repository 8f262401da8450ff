import type { Frame, Page } from 'playwright-core';
import type { TextLine } from '../../../shared/signals.ts';
import { inPage } from './call-page.ts';
import type { Framing } from './in-page/tree/walk.ts';

/** Reading this many takes a few seconds. A page with more is a dump of data, not a design. */
const MAX_ELEMENTS = 60_000;

/** The page's `Tree` as JSON, and its visible lines of text, from one walk of the DOM. */
export async function readTree(
  page: Page | Frame,
  framing: Framing,
  maxElements = MAX_ELEMENTS,
): Promise<{ tree: string; text: TextLine[] }> {
  const { tree, lines } = await inPage(page, 'walk', framing, maxElements);
  return { tree, text: JSON.parse(lines) as TextLine[] };
}
