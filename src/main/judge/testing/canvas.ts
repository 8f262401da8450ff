import type { Box, Signals, TextLine } from '../../../shared/signals.ts';
import { judge } from '../index.ts';
import type { JudgeOptions, Screen } from '../types.ts';

/** A frame to draw on. Its letters are made-up shapes, and it remembers them as the DOM would. */
export class Canvas {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
  readonly lines: TextLine[] = [];

  constructor(width = 480, height = 640, background = '#ffffff') {
    this.width = width;
    this.height = height;
    this.data = new Uint8Array(width * height * 4);
    this.fill({ x: 0, y: 0, w: width, h: height }, background);
  }

  fill({ x, y, w, h }: Box, colour: string): this {
    const word = Buffer.from(`${colour.slice(1)}ff`, 'hex').readInt32LE();
    const words = new Int32Array(this.data.buffer);
    for (let row = y; row < Math.min(y + h, this.height); row++) {
      words.fill(word, row * this.width + x, row * this.width + Math.min(x + w, this.width));
    }
    return this;
  }

  write(text: string, x: number, y: number, colour = '#111111'): this {
    for (const [index, letter] of [...text].entries()) {
      if (letter === ' ') continue;
      const left = x + 8 * index;
      this.fill({ x: left, y, w: 2, h: 14 }, colour);
      for (let bit = 0; bit < 7; bit++) {
        const stroke = { x: left, y: y + 2 * bit, w: 6, h: 2 };
        if ((letter.charCodeAt(0) >> bit) & 1) this.fill(stroke, colour);
      }
    }
    this.lines.push({ text, box: { x, y, w: 8 * text.length, h: 14 }, confidence: 1 });
    return this;
  }

  button(label: string, x: number, y: number, colour = '#2563eb'): this {
    return this.fill({ x, y, w: 160, h: 40 }, colour).write(label, x + 24, y + 13, '#ffffff');
  }

  /** With no text to read, unless `signals` bring some. */
  screen(signals: Signals = {}): Screen {
    const pixels = { data: this.data, width: this.width, height: this.height };
    return { pixels, signals, lossy: false, read: () => Promise.resolve([]) };
  }

  page(): Screen {
    return this.screen({ page: { exceptions: [], text: this.lines } });
  }
}

export const judgePages = (before: Canvas, after: Canvas, options: Partial<JudgeOptions> = {}) =>
  judge(before.page(), after.page(), { platform: 'web', ignore: [], files: [], ...options });
