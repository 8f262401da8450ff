import type { Change, Defect } from '../../shared/check.ts';
import type { Findings } from '../../shared/findings.ts';
import { CHANGE_LABELS, describeDistance } from '../../shared/labels.ts';
import { nameSource } from './findings.ts';
import { type Markup, markup } from './markup.ts';

/** Numbered like the boxes on the frames. */
export function renderChanges(changes: Findings<Defect>['changes']): Markup | false {
  const items = changes.map(
    ({ number, change }) => markup`
      <li class="${change.kind}"><b>${number}</b>
        <span>${change.text ?? details(change)}
          ${change.source && markup`<code class="aside">${nameSource(change.source)}</code>`}</span>
      </li>`,
  );
  return items.length > 0 && markup`<ol class="changes">${items}</ol>`;
}

const details = (change: Change) =>
  markup`<strong>${CHANGE_LABELS[change.kind]}</strong> ${words(change)} ${colours(change)} ${change.distance && describeDistance(change.distance)}`;

function words({ text_before: before, text_after: after }: Change) {
  if (before && after && before !== after) return markup`<q>${before}</q> → <q>${after}</q>`;
  return (after || before) && markup`<q>${after || before}</q>`;
}

const colours = ({ colour_before: before, colour_after: after }: Change) =>
  before && after && markup`${swatch(before)} → ${swatch(after)}`;

/** Escaping makes a value safe in an attribute, but not in the CSS inside one. */
const swatch = (colour: string) =>
  markup`<code>${/^#[\da-f]{3,8}$/i.test(colour) && markup`<i style="background: ${colour}"></i>`}${colour}</code>`;
