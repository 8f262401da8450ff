import type { Size } from '../../shared/check.ts';
import type { Imaging } from '../imaging/client.ts';
import { type Markup, markup } from './markup.ts';

export const GONE = markup`<p class="gone">This picture is no longer on disk.</p>`;

/** The rows of a frame that are shown, and how much smaller they may be stored. */
export interface Stretch {
  from: number;
  to: number;
  scale: number;
}

/** Embeds the pictures of one report, in the order in which they appear. */
export class Pictures {
  readonly #imaging: Imaging;
  /** The number of each strip that has been embedded. */
  readonly #numbers = new Map<string, number>();

  constructor(imaging: Imaging) {
    this.#imaging = imaging;
  }

  /** A frame for an SVG. What it shares with an earlier frame is not embedded again. */
  async frame(file: string | null, size: Size | null, stretch: Stretch) {
    if (!file || !size) return undefined;
    const request = { frame: { id: file, path: file }, known: [...this.#numbers.keys()] };
    const bands = await this.#imaging.call('bandsOf', { ...request, ...stretch }).catch(() => {});
    if (!bands) return undefined;
    const strips = bands.map(({ id, y, height, webp }) => {
      if (webp) this.#numbers.set(id, this.#numbers.size);
      const name = `strip-${this.#numbers.get(id)}`;
      const image =
        webp &&
        markup`<defs><image id="${name}" width="${size.width}" height="${height}" preserveAspectRatio="none" href="data:image/webp;base64,${webp}"/></defs>`;
      return markup`${image}<use href="#${name}" y="${y}"/>`;
    });
    return markup`${strips}`;
  }

  async sheet(file: string, alt: string): Promise<Markup> {
    const webp = await this.#imaging.call('smallSheet', { file, format: 'webp' }).catch(() => {});
    if (!webp) return GONE;
    return markup`<img class="sheet" alt="${alt}" src="data:image/webp;base64,${Buffer.from(webp).toString('base64')}">`;
  }
}
