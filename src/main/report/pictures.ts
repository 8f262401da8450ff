import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Size } from '../../shared/check.ts';
import { type Markup, markup } from './markup.ts';

export const GONE = markup`<p class="gone">This picture is no longer on disk.</p>`;

/** Embeds the pictures of one report, in the order in which they appear. */
export class Pictures {
  readonly #ids = new Map<string, string>();

  /** A frame for an SVG. One check's after is often the next one's before, and is embedded once. */
  async frame(file: string | null, size: Size | null): Promise<Markup | undefined> {
    if (!file || !size) return undefined;
    const known = this.#ids.get(file);
    if (known) return markup`<use href="#${known}"/>`;
    const url = await dataUrl(file);
    if (!url) return undefined;
    const id = `frame-${this.#ids.size}`;
    this.#ids.set(file, id);
    return markup`<image id="${id}" width="${size.width}" height="${size.height}" href="${url}"/>`;
  }

  async sheet(file: string, alt: string): Promise<Markup> {
    const url = await dataUrl(file);
    return url ? markup`<img class="sheet" alt="${alt}" src="${url}">` : GONE;
  }
}

async function dataUrl(file: string): Promise<string | undefined> {
  const bytes = await readFile(file).catch(() => undefined);
  const type = path.extname(file).slice(1).replace('jpg', 'jpeg');
  return bytes && `data:image/${type};base64,${bytes.toString('base64')}`;
}
