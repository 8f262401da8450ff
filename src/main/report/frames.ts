import type { CheckedView, Defect } from '../../shared/check.ts';
import type { Findings } from '../../shared/findings.ts';
import { type Markup, markup } from './markup.ts';
import { GONE, type Pictures } from './pictures.ts';
import { type Stage, stageOf } from './stage.ts';

/** The only script in a report. */
export const SLIDER_SCRIPT = `
addEventListener('input', ({ target }) => {
  if (target.type !== 'range') return;
  target.parentElement.style.setProperty('--split', target.value + '%');
  target.setAttribute('aria-valuetext', target.value + '% before');
});`;

/** Pixels to a point. More add to the file, and nothing to what can be read. */
const MOST_DENSITY = 1.5;

/** Before and after under a slider, or the one frame that there is. */
export async function renderFrames(
  view: CheckedView,
  found: Findings<Defect>,
  pictures: Pictures,
): Promise<Markup> {
  const stage = stageOf(view, found);
  const { width, height, from, to, points, split, boxes } = stage;
  const stretch = { from, to, scale: Math.min(1, (MOST_DENSITY * points) / width) };
  const after = await pictures.frame(view.after_png, view.after_size, stretch);
  if (!after) return GONE;
  const before = await pictures.frame(view.before_png, view.before_size, stretch);

  const layer = (side: 'before' | 'after', frame: Markup) => markup`
    <svg class="layer ${side}" role="img" aria-label="The screen ${side}" viewBox="0 ${from} ${width} ${to - from}">${frame}</svg>`;
  const slider =
    before &&
    markup`
    ${layer('before', before)}
    <div class="divider"></div>
    <input type="range" value="${split}" autocomplete="off" aria-label="Before and after" aria-valuetext="${split}% before">`;
  const part = to - from < height && markup`<span>${from} to ${to} of ${height} px</span>`;
  const toggle = boxes.length > 0 && markup`<label><input type="checkbox" checked> Boxes</label>`;
  const sides = ['Before', 'After'].map((side) => slider && markup`<span>${side}</span>`);

  // The boxes lie over both sides, so that none hides behind the slider.
  return markup`
    <figure class="frames" style="--points: ${points}px">
      <figcaption>${sides[0]}${part}${toggle}${sides[1]}</figcaption>
      <div class="frame">
        <div class="stage${slider ? ' split' : ''}" style="aspect-ratio: ${width} / ${to - from}; --split: ${split}%">
          ${layer('after', after)}${slider}${boxes.map((each) => renderBox(each, stage))}
        </div>
      </div>
    </figure>`;
}

function renderBox({ kind, number, box }: Stage['boxes'][number], { width, from, to }: Stage) {
  const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(2)}%`;
  const place = `left: ${percent(box.x, width)}; top: ${percent(box.y - from, to - from)}`;
  const size = `width: ${percent(box.w, width)}; height: ${percent(box.h, to - from)}`;
  return markup`<div class="box ${kind}" style="${place}; ${size}" aria-hidden="true"><b>${number}</b></div>`;
}
