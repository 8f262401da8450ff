import type { Box, TextLine } from '../../../../../shared/signals.ts';

/** Finds the rows of text nodes, and joins what shows of them into lines. */
export function textReader() {
  const MAX_LINES = 3000;
  /** Placing a word costs more the longer its node is, so the rest of a longer one gets bare rows. */
  const MAX_PLACED_LENGTH = 20_000;
  /** Words, and the letters of scripts without spaces. */
  const WORDS = /[\u3000-\u9fff]|[^\s\u3000-\u9fff-]+-?\s?|-\s?/g;

  const range = document.createRange();
  const lines: Array<TextLine & { block: number }> = [];

  const union = (a: Box, b: Box): Box => {
    const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
    const [right, bottom] = [Math.max(a.x + a.w, b.x + b.w), Math.max(a.y + a.h, b.y + b.h)];
    return { x, y, w: right - x, h: bottom - y };
  };

  const sharesRow = (a: Box, b: Box): boolean => Math.abs(b.y + b.h / 2 - a.y - a.h / 2) < a.h / 2;

  /** The rows of a text node that start above `bottom`, placed by `place`. */
  const rowsOf = (node: Text, place: (rect: DOMRect) => Box, bottom: number) => {
    range.selectNodeContents(node);
    const rects = range.getClientRects();
    if (!rects[0] || place(rects[0]).y > bottom) return [];
    if (rects.length === 1) return [{ text: node.data, box: place(rects[0]) }];

    const rows: Array<{ text: string; box: Box }> = [];
    const placePart = (start: number, end: number) => {
      range.setStart(node, start);
      range.setEnd(node, end);
      const boxes = [...range.getClientRects()].filter(({ width }) => width > 0).map(place);
      boxes.forEach((box, at) => {
        // A word that is broken over rows is quoted on the first.
        const text = at === 0 ? node.data.slice(start, end) : '';
        const last = rows.at(-1);
        if (!last || Math.abs(last.box.y - box.y) > 1) return void rows.push({ text, box });
        last.text += text;
        last.box = union(last.box, box);
      });
    };
    for (const { 0: word, index } of node.data.slice(0, MAX_PLACED_LENGTH).matchAll(WORDS)) {
      placePart(index, index + word.length);
    }
    if (node.length > MAX_PLACED_LENGTH) placePart(MAX_PLACED_LENGTH, node.length);
    if (rows[0] && /^\s/.test(node.data)) rows[0].text = ` ${rows[0].text}`;
    return rows;
  };

  /** Pieces of one block that touch on a row are one line: `Total <b>42</b>`. */
  const addToLine = (text: string, box: Box, block: number, scale: number): void => {
    // Text for screen readers hides in a box of one pixel.
    if (box.w <= scale || box.h <= scale) return;
    const last = lines.at(-1);
    if (last?.block === block && sharesRow(last.box, box)) {
      const gap = Math.max(box.x - last.box.x - last.box.w, last.box.x - box.x - box.w);
      if (gap < box.h / 2) {
        last.text += gap > 2 * scale ? ` ${text}` : text;
        last.box = union(last.box, box);
        return;
      }
    }
    if (text.trim() && lines.length < MAX_LINES) lines.push({ text, box, block, confidence: 1 });
  };

  const allLines = (): TextLine[] =>
    lines.map(({ text, box, confidence }) => {
      const [x, y] = [Math.floor(box.x), Math.floor(box.y)];
      return {
        text: text.slice(0, MAX_PLACED_LENGTH).replace(/\s+/g, ' ').trim(),
        box: { x, y, w: Math.ceil(box.x + box.w) - x, h: Math.ceil(box.y + box.h) - y },
        confidence,
      };
    });

  return { rowsOf, addToLine, allLines };
}
