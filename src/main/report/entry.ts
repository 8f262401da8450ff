import path from 'node:path';
import type { Unseen } from '../../shared/check.ts';
import { relativePath } from '../../shared/file-names.ts';
import { numberFindings } from '../../shared/findings.ts';
import type { CheckEntry, Entry, MediaEntry } from '../../shared/history.ts';
import { agentName, VERDICT_LABELS } from '../../shared/labels.ts';
import { count, withAdvice } from '../../shared/text.ts';
import { forUser } from '../../shared/user-wording.ts';
import { renderChanges } from './changes.ts';
import { unchangedViews, viewsOfCheck } from './findings.ts';
import { type Markup, markup } from './markup.ts';
import type { Pictures } from './pictures.ts';
import { clock } from './time.ts';
import { renderView } from './views.ts';

const SIGNS = { good: '✓', bad: '✕', warn: '!', quiet: '–' };
export type Tone = keyof typeof SIGNS;

export const SHEETS = {
  video: 'Contact sheet',
  sound: 'Waveform',
  still: 'The image',
  document: 'Its pages',
};

/** An id is the user's text, so the anchor is made from its bytes. */
export const anchorOf = (id: string): string => `entry-${Buffer.from(id).toString('hex')}`;

/** What became of an entry, told by a sign and a word as well as by colour. */
export const renderBadge = (entry: Entry): Markup => badge(...toneAndLabelOf(entry));

export const badge = (tone: Tone, name: string): Markup =>
  markup`<span class="badge ${tone}"><span aria-hidden="true">${SIGNS[tone]}</span> ${name}</span>`;

export function subjectOf(entry: Entry): string {
  if (entry.kind === 'media') return path.basename(entry.measurement.path);
  return entry.kind === 'check' ? (entry.check.target?.name ?? 'Screen') : 'End of the turn';
}

export async function renderEntry(entry: Entry, pictures: Pictures): Promise<Markup> {
  let body: Markup;
  if (entry.kind === 'check') body = await renderCheck(entry, pictures);
  else if (entry.kind === 'media') body = bodyOf(await renderMedia(entry, pictures));
  else
    body = bodyOf(
      markup`<div class="facts"><p class="reason">${forUser(entry)}</p>${renderFiles(entry)}</div>`,
    );
  const notes = [
    entry.agent && agentName(entry.agent),
    entry.mended && 'Mended since',
    entry.reviewed && 'Approved',
  ];
  return markup`
    <article id="${anchorOf(entry.id)}">
      <header>
        <h2>${renderBadge(entry)} <span>${subjectOf(entry)}</span></h2>
        <span class="aside">${notes.filter(Boolean).join(' · ')}</span>${clock(entry.created_at)}
      </header>
      ${body}
    </article>`;
}

export function toneAndLabelOf(entry: Entry): [Tone, string] {
  if (entry.kind === 'notice') return ['warn', 'Unverified finish'];
  if (entry.kind === 'media') {
    const { length } = entry.measurement.warnings;
    return length > 0 ? ['warn', count(length, 'warning')] : ['good', 'Measured'];
  }
  const { verdict, failing } = entry.check;
  return [failing ? 'bad' : verdict === 'PASS' ? 'good' : 'quiet', VERDICT_LABELS[verdict]];
}

async function renderCheck(entry: CheckEntry, pictures: Pictures): Promise<Markup> {
  const { verdict, expected, error_text, changes, warnings, defects = [], unseen } = entry.check;
  const views = viewsOfCheck(entry);
  const why = verdict === 'NO_CHANGE' ? 'Why no change was expected' : 'Why this was kept';
  const same = unchangedViews(entry);
  const bodies = [
    bodyOf(markup`<div class="facts">
      <p class="reason">${forUser(entry.check)}</p>
      ${expected && markup`<h3>${why}</h3><p>${expected}</p>`}
      ${error_text && markup`<h3>The error</h3><pre>${error_text}</pre>`}
      ${views.length === 0 && renderChanges(numberFindings({ verdict, changes }, defects, false).changes)}
      ${renderUnseen(unseen)}${renderWarnings(warnings)}
      ${same.length > 0 && markup`<h3>Unchanged</h3><p>${same.join('; ')}</p>`}${renderFiles(entry)}
    </div>`),
  ];
  for (const view of views) bodies.push(await renderView(view, pictures));
  return markup`${bodies}`;
}

export function renderUnseen(unseen: Unseen[] = [], heading = 'h3') {
  const items = unseen.map(
    ({ file, route, why }) => markup`<li><code>${file ?? route}</code> ${why}</li>`,
  );
  return (
    items.length > 0 &&
    markup`<${heading} class="minor">Not seen</${heading}><ul class="warnings">${items}</ul>`
  );
}

const bodyOf = (content: Markup) => markup`<div class="body">${content}</div>`;

async function renderMedia({ measurement }: MediaEntry, pictures: Pictures): Promise<Markup> {
  const { sheet_png, kind, warnings } = measurement;
  return markup`
    ${sheet_png && markup`<figure class="wide">${await pictures.sheet(sheet_png, SHEETS[kind])}</figure>`}
    <div class="facts">
      <p class="reason">${measurement.facts}</p>${renderWarnings(warnings.map(withAdvice))}
    </div>`;
}

const renderWarnings = (warnings: string[]) =>
  warnings.length > 0 &&
  markup`<h3>Warnings</h3><ul class="warnings">${warnings.map((text) => markup`<li>${text}</li>`)}</ul>`;

function renderFiles({ files, project }: Entry) {
  const items = files.map((file) => markup`<li><code>${relativePath(file, project)}</code></li>`);
  return items.length > 0 && markup`<h3>Edited</h3><ul class="files">${items}</ul>`;
}
