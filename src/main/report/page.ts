import { createHash } from 'node:crypto';
import path from 'node:path';
import type { Entry, StoryEvent } from '../../shared/history.ts';

import { anchorOf, renderBadge, renderEntry, subjectOf } from './entry.ts';
import { Markup, markup } from './markup.ts';
import type { Pictures } from './pictures.ts';
import { SLIDER_SCRIPT } from './frames.ts';
import { renderStory } from './story.ts';
import { STYLES } from './styles.ts';
import { day } from './time.ts';

const POLICY = [
  "default-src 'none'",
  'img-src data:',
  "style-src 'unsafe-inline'",
  `script-src 'sha256-${createHash('sha256').update(SLIDER_SCRIPT).digest('base64')}'`,
].join('; ');

/** The report in pieces, so that only one entry's pictures are in memory at a time. */
export async function* renderPage(
  entries: [Entry, ...Entry[]],
  story: StoryEvent[],
  pictures: Pictures,
): AsyncGenerator<string> {
  const [first] = entries;

  const links = entries.map(
    (entry) => markup`<li><a href="#${anchorOf(entry.id)}">${renderBadge(entry)}</a></li>`,
  );
  yield renderOpening(
    titleOf(entries),
    markup`
    <p class="aside">${day(first.created_at)}${entries.length > 1 && markup` · ${entries.length} entries · session <code>${first.session}</code>`}</p>
    ${entries.length > 1 && markup`<nav aria-label="Entries"><ol>${links}</ol></nav>`}`,
  );

  for (const entry of entries) yield (await renderEntry(entry, pictures)).text;
  const included = new Set(entries.map(({ id }) => id));
  yield markup`${renderStory(story, included)}`.text + CLOSING;
}

function titleOf(entries: [Entry, ...Entry[]]): string {
  const project = entries.find((entry) => entry.project)?.project;
  return project ? path.basename(project) : subjectOf(entries[0]);
}

/** A report up to the end of its cover. */
export function renderOpening(title: string, cover: Markup): string {
  return markup`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${POLICY}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · Glance report</title>
  <link rel="icon" href="data:,">
  <style>${new Markup(STYLES)}</style>
  <script>${new Markup(SLIDER_SCRIPT)}</script>
</head>
<body><main>
  <header class="cover">
    <p class="brand">Glance report</p>
    <h1>${title}</h1>
    ${cover}
  </header>`.text;
}

export const CLOSING = '</main></body></html>\n';
