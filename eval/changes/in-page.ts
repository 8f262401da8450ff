// These functions run in the browser, so each stands alone.
import type { Box } from '../../src/shared/signals.ts';
import type { Edit } from './edits.ts';

/** Marks one visible element as the target and gives its text, or null if the page has none. */
export function chooseTarget({ edit, choice }: { edit: Edit; choice: number }): string | null {
  const fold = document.querySelector('.tabs')?.getBoundingClientRect().top ?? innerHeight;
  const visible = [...document.querySelectorAll<HTMLElement>(edit.selector)].filter((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return element.matches('.block, body') ? top < fold / 2 : bottom < fold - 80;
  });
  const target = visible[choice % visible.length];
  if (!target) return null;
  target.id = 'target';
  target.dataset.style = target.style.cssText;
  target.style.cssText += edit.styleBefore ?? '';
  return target.textContent;
}

export function applyEdit({ style = '', text, path, digit }: Edit): void {
  const target = document.getElementById('target')!;
  target.style.cssText = target.dataset.style + style;
  if (text) target.textContent = text.find((other) => other !== target.textContent)!;
  if (digit) target.textContent = target.textContent.replace(/\d(?=\.)/, (d) => `${(+d + 5) % 10}`);
  const shape = target.firstElementChild;
  if (path)
    shape!.setAttribute(
      'd',
      path.find((d) => d !== shape!.getAttribute('d'))!,
    );
}

/** Where the target is, and every piece of text, icon and picture that is in view. */
export function measure(): { target: Box; pieces: ({ box: Box; inTarget: boolean } | null)[] } {
  const target = document.getElementById('target')!;
  const fold = document.querySelector('.tabs')?.getBoundingClientRect().top ?? innerHeight;
  const scaled = ({ x, y, width, height }: DOMRect) => {
    const [left, top, w, h] = [x, y, width, height].map((length) => length * devicePixelRatio);
    return { x: left, y: top, w, h };
  };
  const leaves = [...document.querySelectorAll('body :is(svg, :not(:has(*), path))')];
  const pieces = leaves.map((element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    const isDrawn = element.matches('svg, .picture');
    const rect = (isDrawn ? element : range).getBoundingClientRect();
    const inView = rect.width > 0 && (isDrawn ? rect.top + 22 : rect.bottom) <= fold;
    return inView ? { box: scaled(rect), inTarget: target.contains(element) } : null;
  });
  return { target: scaled(target.getBoundingClientRect()), pieces };
}
