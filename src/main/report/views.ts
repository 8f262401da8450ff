import type { CheckedView, Defect } from '../../shared/check.ts';
import { numberFindings } from '../../shared/findings.ts';
import { DEFECT_LABELS, VERDICT_LABELS } from '../../shared/labels.ts';
import { forUser } from '../../shared/user-wording.ts';
import { nameView } from '../../shared/views.ts';
import { renderChanges } from './changes.ts';
import { renderFrames } from './frames.ts';
import { type Markup, markup } from './markup.ts';
import type { Pictures } from './pictures.ts';

/** One view: its slider, and beside it its changes, its defects and whatever else is to be said. */
export async function renderView(
  view: CheckedView,
  allDefects: Defect[],
  pictures: Pictures,
  { lead, more }: { lead: Markup; more?: Markup },
): Promise<Markup> {
  const found = numberFindings(
    view,
    allDefects.filter((one) => one.view === view.key),
    !!view.before_png,
  );
  const items = found.defects.map(
    ({ number, defect: { kind, text } }) => markup`
      <li class="defect"><b>${number}</b>
        <span><strong>${DEFECT_LABELS[kind]}</strong> ${text}</span>
      </li>`,
  );
  return markup`
    <div class="body">
      ${await renderFrames(view, found, pictures)}
      <div class="facts">
        ${lead}
        ${items.length > 0 && markup`<h3>Defects</h3><ol class="changes">${items}</ol>`}
        ${renderChanges(found.changes)}${more}
      </div>
    </div>`;
}

/** Where a view is and what was found there. */
export const renderLead = (view: CheckedView, name = nameView(view)): Markup => markup`
  <h2 class="view">${name} · ${VERDICT_LABELS[view.verdict]}</h2><p class="reason">${forUser(view)}</p>`;
