import type { CheckedView, Defect, Region, Size } from '../../shared/check.ts';
import type { Findings } from '../../shared/findings.ts';
import { type Markup, markup } from './markup.ts';
import { GONE, type Pictures } from './pictures.ts';

/** The only script in a report. */
export const SLIDER_SCRIPT = `
addEventListener('input', ({ target }) => {
  if (target.type !== 'range') return;
  target.parentElement.style.setProperty('--split', target.value + '%');
  target.setAttribute('aria-valuetext', target.value + '% before');
});`;

/** Taller than any phone, so it is a long page, which is shown wide and scrolls. */
const LONG_PAGE = 2.5;

/** Before and after under a slider, or the one frame that there is. */
export async function renderFrames(
  view: CheckedView,
  { changes, defects }: Findings<Defect>,
  pictures: Pictures,
): Promise<Markup> {
  const { before_size, after_size } = view;
  const after = await pictures.frame(view.after_png, after_size);
  if (!after) return GONE;
  const before = await pictures.frame(view.before_png, before_size);

  // Frames of different sizes share a stage that holds both, so neither is stretched.
  const stage = before && before_size ? union(before_size, after_size) : after_size;
  const { width, height } = stage;
  const layer = (side: 'before' | 'after', frame: Markup) => markup`
    <svg class="layer ${side}" role="img" aria-label="The screen ${side}" viewBox="0 0 ${width} ${height}">${frame}</svg>`;
  // The boxes lie over both sides, so that none hides behind the slider.
  const found = [
    ...changes.map(({ number, change }) => ({ ...change, number })),
    ...defects.map(({ number, defect }) => ({ ...defect, kind: 'defect', number })),
  ];
  const boxes = found.map(
    ({ kind, region, number }) =>
      !!region?.w &&
      box(kind, region, number, (kind === 'removed' && before_size) || after_size, stage),
  );
  const shape = height > width * LONG_PAGE ? 'long' : height > width ? 'tall' : 'wide';
  const slider =
    before &&
    markup`
    ${layer('before', before)}
    <div class="divider"></div>
    <input type="range" value="50" autocomplete="off" aria-label="Before and after" aria-valuetext="50% before">`;
  const toggle = found.length > 0 && markup`<label><input type="checkbox" checked> Boxes</label>`;

  return markup`
    <figure class="frames ${shape}">
      <div class="frame">
        <div class="stage${slider ? ' split' : ''}" style="aspect-ratio: ${width} / ${height}">
          ${layer('after', after)}${slider}${boxes}
        </div>
      </div>
      ${slider && markup`<figcaption><span>Before</span>${toggle}<span>After</span></figcaption>`}
    </figure>`;
}

const union = (a: Size, b: Size): Size => ({
  width: Math.max(a.width, b.width),
  height: Math.max(a.height, b.height),
});

function box(kind: string, region: Region, number: number, frame: Size, stage: Size): Markup {
  const [across, down] = [frame.width / stage.width, frame.height / stage.height];
  const percent = (key: keyof Region, scale: number) =>
    `${(region[key] * scale * 100).toFixed(2)}%`;
  const place = `left: ${percent('x', across)}; top: ${percent('y', down)}`;
  const size = `width: ${percent('w', across)}; height: ${percent('h', down)}`;
  return markup`<div class="box ${kind}" style="${place}; ${size}" aria-hidden="true"><b>${number}</b></div>`;
}
