import path from 'node:path';
import { writeWhole } from './folder.ts';
import { text } from './markdown-text.ts';
import { markup } from './markup.ts';
import { CLOSING, renderOpening } from './page.ts';

/** The report of a check that could not look. A server's output may hold secrets, and is left out. */
export async function writeFailure(folder: string, why: string): Promise<void> {
  const title = 'Not checked';
  const html = renderOpening(title, markup`<p class="reason">${why}</p>`) + CLOSING;
  await writeWhole(path.join(folder, 'report.md'), `## Glance: ${title}\n\n${text(why)}\n`);
  await writeWhole(path.join(folder, 'report.html'), html);
}
