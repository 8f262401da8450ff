import { DEFECT_LABELS, VERDICT_LABELS } from '../../shared/labels.ts';
import { forUser } from '../../shared/user-wording.ts';
import { renderChanges } from './changes.ts';
import type { ToldView } from './findings.ts';
import { renderFrames } from './frames.ts';
import { type Markup, markup } from './markup.ts';
import type { Pictures } from './pictures.ts';

/** One view: where it is, what was found there, and its slider. */
export async function renderView(
  { view, name, found, alike }: ToldView,
  pictures: Pictures,
): Promise<Markup> {
  const defects = found.defects.map(
    ({ number, defect: { kind, text } }) => markup`
      <li class="defect"><b>${number}</b>
        <span><strong>${DEFECT_LABELS[kind]}</strong> ${text}</span>
      </li>`,
  );
  const isListed =
    ['PASS', 'BROKEN'].includes(view.verdict) && defects.length + view.changes.length > 0;
  return markup`
    <div class="body">
      <div class="facts">
        <h2 class="view">${name || 'The screen'} · ${VERDICT_LABELS[view.verdict]}</h2>
        ${!isListed && markup`<p>${forUser(view)}</p>`}
        ${defects.length > 0 && markup`<ol class="changes">${defects}</ol>`}
        ${renderChanges(found.changes)}
        ${alike.length > 0 && markup`<p class="aside">The same on ${alike.join('; ')}.</p>`}
      </div>
      ${await renderFrames(view, found, pictures)}
    </div>`;
}
