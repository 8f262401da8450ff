import { decodeBuffer } from 'encoding-sniffer';
import { Parser } from 'htmlparser2';
import { linkOf } from '../../../shared/links.ts';
import type { Link } from '../../../shared/signals.ts';
import type { Kind, PageResponse } from '../../capture/web/traffic/request.ts';

const PRELOADED: Record<string, Kind> = { script: 'script', style: 'style' };
const UNSEEN = ['script', 'style', 'title', 'noscript', 'template'];

/** What a page's HTML holds, before any script has run. URLs are as they are written. */
export interface Markup {
  base?: string;
  loads: Array<{ url: string; kind: Kind }>;
  links: Link[];
  scripts: string[];
  styles: string[];
  text: string;
  /** The tag and classes of each element, less the digits that tell rows apart. */
  kinds: Set<string>;
}

export function readMarkup({ body, headers }: Pick<PageResponse, 'body' | 'headers'>): Markup {
  const transportLayerEncodingLabel = /charset="?([\w-]+)/i.exec(
    headers['content-type'] ?? '',
  )?.[1];
  const html = decodeBuffer(body, { transportLayerEncodingLabel, defaultEncoding: 'utf-8' });
  const markup: Markup = {
    loads: [],
    links: [],
    scripts: [],
    styles: [],
    text: '',
    kinds: new Set(),
  };
  const load = (url: string | undefined, kind: Kind) => url && markup.loads.push({ url, kind });
  let link: Link | undefined;
  let unseen: { tag: string; text: string } | undefined;

  new Parser({
    onopentag(tag, attributes) {
      const { src, href, rel = '', as = '' } = attributes;
      markup.kinds.add(`${tag} ${attributes.class ?? ''}`.replace(/\d+/g, ''));
      if (UNSEEN.includes(tag)) unseen ??= { tag, text: '' };
      if (tag === 'base') markup.base ??= href;
      if (tag === 'script') load(src, 'script');
      if (tag === 'img' && /\.\w{3,4}(?:\?|$)/.test(src ?? '')) load(src, 'asset');
      if (tag === 'link' && /stylesheet/i.test(rel)) load(href, 'style');
      if (tag === 'link' && rel === 'modulepreload') load(href, 'script');
      if (tag === 'link' && rel === 'preload' && PRELOADED[as]) load(href, PRELOADED[as]);
      // Astro's islands
      for (const name of ['component-url', 'renderer-url']) load(attributes[name], 'script');
      const url = linkOf(tag, attributes);
      if (url) {
        markup.links.push({ url, text: '' });
        if (tag === 'a') link = markup.links.at(-1);
      }
      // A link that is only an icon says what it does in these.
      const label = attributes['aria-label'] ?? attributes.title ?? attributes.alt;
      if (link && label) link.text += `${label} `;
    },
    ontext(text) {
      if (unseen) return void (unseen.text += text);
      markup.text += text;
      if (link) link.text += text;
    },
    onclosetag(tag) {
      if (tag === 'a') link = undefined;
      markup.text += ' ';
      if (unseen?.tag !== tag) return;
      if (tag === 'script') markup.scripts.push(unseen.text);
      if (tag === 'style') markup.styles.push(unseen.text);
      unseen = undefined;
    },
  }).end(html);
  return { ...markup, text: markup.text.replace(/\s+/g, ' ').trim() };
}
