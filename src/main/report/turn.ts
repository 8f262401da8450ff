// A turn as a reviewer wants it: what was asked, the net result, and the diffs.
import path from 'node:path';
import { linesOf, DIFF_SIGNS } from '../../shared/diff-lines.ts';
import { relativePath } from '../../shared/file-names.ts';
import type { Entry } from '../../shared/history.ts';
import { agentName, OUTCOME_LABELS, WITHHELD_LABELS } from '../../shared/labels.ts';
import { filesOfTurn, latestRenders, unseenIn } from '../../shared/outcome.ts';
import { type Prose, proseOf } from '../../shared/prose.ts';
import type { FileDiff, Outcome, Turn, TurnSummary } from '../../shared/turn.ts';

import { badge, renderEntry, renderUnseen, type Tone } from './entry.ts';
import { viewsOfTurn } from './findings.ts';
import { type Markup, markup } from './markup.ts';
import { renderOpening, CLOSING } from './page.ts';
import type { Pictures } from './pictures.ts';
import { day } from './time.ts';
import { renderView } from './views.ts';

const TONES: Partial<Record<Outcome, Tone>> = {
  failing: 'bad',
  unchecked: 'warn',
  passed: 'good',
};

/** In pieces, so that only one view's pictures are in memory at a time. */
export async function* renderTurn(
  turn: Turn,
  summary: TurnSummary,
  entries: Entry[],
  diffs: FileDiff[],
  pictures: Pictures,
): AsyncGenerator<string> {
  const { project, agent, prompt, reply } = turn;
  const by = [project && path.basename(project), agent && agentName(agent)].filter(Boolean);
  yield renderOpening(
    summary.title,
    markup`
    <p class="aside">${by.map((name) => `${name} · `)}${day(turn.started_at)}${turn.reviewed && ' · Approved'}</p>
    ${prompt && prompt !== summary.title && markup`<p class="prompt">${prompt}</p>`}
    <p class="outcome">${badge(TONES[summary.outcome] ?? 'quiet', OUTCOME_LABELS[summary.outcome])} ${summary.summary}</p>
    ${renderUnseen(unseenIn(entries), 'h2')}`,
  );

  for (const view of viewsOfTurn(entries))
    yield markup`<article>${await renderView(view, pictures)}</article>`.text;
  for (const entry of latestRenders(entries)) yield (await renderEntry(entry, pictures)).text;
  if (reply)
    yield panel("The agent's reply", markup`<div class="prose">${draw(proseOf(reply))}</div>`);
  const files = filesOfTurn(diffs, entries).map((file) => renderFile(file, project));
  if (files.length > 0) yield panel('Files', markup`${files}`);
  yield CLOSING;
}

const panel = (title: string, body: Markup) =>
  markup`<section class="story"><h2>${title}</h2>${body}</section>`.text;

const draw = (prose: Prose[]): Array<Markup | string> =>
  prose.map((part) =>
    typeof part === 'string' ? part : markup`<${part.tag}>${draw(part.children)}</${part.tag}>`,
  );

function renderFile({ path: file, status, hunks, withheld }: FileDiff, project: string | null) {
  const note = [status !== 'edited' && status, withheld && WITHHELD_LABELS[withheld]];
  const name = markup`<code>${relativePath(file, project)}</code> <span class="aside">${note.filter(Boolean).join('. ')}</span>`;
  if (hunks.length === 0) return markup`<p class="file">${name}</p>`;
  const blocks = hunks.map(linesOf).map((lines) => {
    const rows = lines.map(
      ({ kind, number, text }) =>
        markup`<span class="line-${kind}"><i>${number} ${DIFF_SIGNS[kind]}</i>${text}</span>`,
    );
    return markup`<pre class="hunk">${rows}</pre>`;
  });
  return markup`<details open><summary class="file">${name}</summary>${blocks}</details>`;
}
