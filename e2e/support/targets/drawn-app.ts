// A phone app of rows, drawn with no browser. Tests edit its screens directly.
import sharp from 'sharp';
import { escapeMarkup } from '../../../src/shared/text.ts';
import type { NativeView, PhoneApp } from './phone-app.ts';

export interface Row extends Partial<Pick<NativeView, 'kind' | 'text' | 'hint' | 'disabled'>> {
  /** The screen that a tap leads to. */
  to?: string;
  ink?: string;
  fill?: string;
  height?: number;
  /** The text wraps after this many characters, of which the tree says nothing. */
  columns?: number;
}

const SIZE = { w: 360, h: 720 };
const MARGIN = { top: 60, side: 20, gap: 10 };

export class DrawnApp implements PhoneApp {
  screens: Record<string, Array<Row | string>>;
  /** The screens that have been opened, the one in front last. */
  stack = ['home'];
  isDark = false;
  scrolls = false;
  #scrolled = 0;
  #focus?: Row;

  constructor(screens: DrawnApp['screens']) {
    this.screens = screens;
  }

  screenshot(): Promise<Buffer> {
    const [paper, pen] = this.isDark ? ['#111111', '#eeeeee'] : ['#ffffff', '#111111'];
    const shapes = this.#laidOut().map(({ row, box: { x, y, w, h } }) => {
      const { kind, text = '', hint = '' } = row;
      const {
        fill = kind === 'button' ? '#1d4ed8' : 'none',
        ink = kind === 'button' ? '#ffffff' : pen,
      } = row;
      const shown = kind === 'password' ? '•'.repeat(text.length) : text;
      const lines = ((shown || hint).match(new RegExp(`.{1,${row.columns ?? ''}}`, 'g')) ?? []).map(
        (line, at) => {
          const baseline = y + 27 + at * 22;
          return `<text x="${x + 10}" y="${baseline}" font-size="18" font-family="sans-serif" fill="${ink}">${escapeMarkup(line)}</text>`;
        },
      );
      return `<rect x="${x}" y="${y}" width="${w}" height="${h}" fill="${fill}"/>${lines.join('')}`;
    });
    const svg = `<svg width="${SIZE.w}" height="${SIZE.h}"><rect width="100%" height="100%" fill="${paper}"/>${shapes.join('')}</svg>`;
    return sharp(Buffer.from(svg)).removeAlpha().png().toBuffer();
  }

  async views(): Promise<NativeView> {
    const children = this.#laidOut().map(({ row, box }) => ({
      kind: 'text' as const,
      ...row,
      box,
    }));
    return { kind: this.scrolls ? 'list' : 'group', box: { x: 0, y: 0, ...SIZE }, children };
  }

  tap(_x: number, y: number): void {
    this.#focus = this.#laidOut().find(({ box }) => y >= box.y && y < box.y + box.h)?.row;
    if (this.#focus?.to) this.stack.push(this.#focus.to);
  }

  swipe(dy: number): void {
    if (this.scrolls) this.#scrolled -= dy;
  }

  type(text: string): void {
    this.#focus!.text = (this.#focus!.text ?? '') + text;
  }

  press(key: string): void {
    if (key === 'Backspace') this.#focus!.text = this.#focus!.text?.slice(0, -1);
  }

  back(): void {
    if (this.stack.length > 1) this.stack.pop();
  }

  open(url: string): boolean {
    const name = /^shop:\/\/(\w+)/.exec(url)?.[1];
    if (name) this.stack = ['home', name];
    return name !== undefined;
  }

  setDark(isDark: boolean): void {
    this.isDark = isDark;
  }

  /** Those that show. */
  #laidOut() {
    let y = MARGIN.top - this.#scrolled;
    return this.screens[this.stack.at(-1)!]!.map((each) => {
      const row: Row = typeof each === 'string' ? { text: each } : each;
      const box = { x: MARGIN.side, y, w: SIZE.w - 2 * MARGIN.side, h: row.height ?? 40 };
      y += box.h + MARGIN.gap;
      return { row, box };
    }).filter(({ box }) => box.y >= 0 && box.y < SIZE.h);
  }
}
