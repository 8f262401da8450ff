import path from 'node:path';
import type { CheckEntry, Entry, MediaEntry } from '../../shared/history.ts';
import { VERDICT_LABELS } from '../../shared/labels.ts';
import { count } from '../../shared/text.ts';
import { renderChanges } from './changes.ts';
import { type Markup, markup } from './markup.ts';
import type { Pictures } from './pictures.ts';
import { renderShots } from './slider.ts';
import { clock } from './time.ts';

const SIGNS = { good: '✓', bad: '✕', warn: '!', quiet: '–' };
const SHEETS = {
  video: 'Contact sheet',
  sound: 'Waveform',
  still: 'The image',
  document: 'Its pages',
};

/** An id is the user's text, so the anchor is made from its bytes. */
export const anchorOf = (id: string): string => `entry-${Buffer.from(id).toString('hex')}`;

/** What became of an entry, told by a sign and a word as well as by colour. */
export function renderBadge(entry: Entry): Markup {
  const [tone, name] = outcomeOf(entry);
  return markup`<span class="badge ${tone}"><span aria-hidden="true">${SIGNS[tone]}</span> ${name}</span>`;
}

export function subjectOf(entry: Entry): string {
  if (entry.kind === 'media') return path.basename(entry.measurement.path);
  return entry.kind === 'check' ? (entry.check.target?.name ?? 'Screen') : 'End of the turn';
}

export async function renderEntry(entry: Entry, pictures: Pictures): Promise<Markup> {
  let body: Markup;
  if (entry.kind === 'check') body = await renderCheck(entry, pictures);
  else if (entry.kind === 'media') body = await renderMedia(entry, pictures);
  else
    body = markup`<div class="facts"><p class="reason">${entry.text}</p>${renderFiles(entry)}</div>`;
  return markup`
    <article id="${anchorOf(entry.id)}">
      <header>
        <h2>${renderBadge(entry)} <span>${subjectOf(entry)}</span></h2>
        ${entry.reviewed && markup`<span class="aside">Approved</span>`}${clock(entry.created_at)}
      </header>
      <div class="body">${body}</div>
    </article>`;
}

function outcomeOf(entry: Entry): [keyof typeof SIGNS, string] {
  if (entry.kind === 'notice') return ['warn', 'Notice'];
  if (entry.kind === 'media') {
    const { length } = entry.measurement.warnings;
    return length > 0 ? ['warn', count(length, 'warning')] : ['good', 'Measured'];
  }
  const { verdict, failing } = entry.check;
  return [failing ? 'bad' : verdict === 'PASS' ? 'good' : 'quiet', VERDICT_LABELS[verdict]];
}

async function renderCheck(entry: CheckEntry, pictures: Pictures): Promise<Markup> {
  const { reason, expected, error_text, changes, warnings } = entry.check;
  return markup`
    ${await renderShots(entry, pictures)}
    <div class="facts">
      <p class="reason">${reason}</p>
      ${expected && markup`<h3>Why no change was expected</h3><p>${expected}</p>`}
      ${error_text && markup`<h3>The error</h3><pre>${error_text}</pre>`}
      ${renderChanges(changes)}${renderWarnings(warnings)}${renderFiles(entry)}
    </div>`;
}

async function renderMedia({ measurement }: MediaEntry, pictures: Pictures): Promise<Markup> {
  const { sheet_png, kind, note, warnings } = measurement;
  // The rest of the note is a path on this machine, and the warnings that are listed below.
  const figures = note
    .replace(`[eyes] ${path.basename(measurement.path)}: `, '')
    .replace(/ (?:[\w ]+ to look at|WARNING): .*/s, '');
  return markup`
    ${sheet_png && markup`<figure class="wide">${await pictures.sheet(sheet_png, SHEETS[kind])}</figure>`}
    <div class="facts">
      <p class="reason">${figures}</p>${renderWarnings(warnings.map(({ text }) => text))}
    </div>`;
}

const renderWarnings = (warnings: string[]) =>
  warnings.length > 0 &&
  markup`<h3>Warnings</h3><ul class="warnings">${warnings.map((text) => markup`<li>${text}</li>`)}</ul>`;

function renderFiles({ files, project }: Entry) {
  const short = (file: string) =>
    project && file.startsWith(project + path.sep) ? file.slice(project.length + 1) : file;
  const items = files.map((file) => markup`<li><code>${short(file)}</code></li>`);
  return items.length > 0 && markup`<h3>Edited</h3><ul class="files">${items}</ul>`;
}
