// Links whose source is a file on disk: a generator's Markdown, or HTML that is served as it is.
import path from 'node:path';
import { unescape } from 'node:querystring';
import type { DeclaredRoute } from '../../source/route.ts';
import { pageKeyOf, withoutQuery } from './address.ts';
import type { Graph } from './graph.ts';
import { isHtmlPage } from './html-pages.ts';

export function linkedPages(links: string[], { code, frameworks }: Graph): DeclaredRoute[] {
  const generated = frameworks.flatMap(({ pageSources }) =>
    pageSources ? code.matching(pageSources) : [],
  );
  const byName = Map.groupBy(generated, (file) => stepsOf(file).at(-1));
  const plain = code.files.filter(isHtmlPage);
  return links.map(withoutQuery).flatMap((link) => {
    const pattern = unescape(link);
    const steps = stepsOf(pageKeyOf(pattern));
    const shared = (file: string) => stepsOf(file).filter((step) => steps.includes(step)).length;
    const source = byName.get(steps.at(-1))?.toSorted((a, b) => shared(b) - shared(a))[0];
    const file =
      source ??
      (/\.html?$/.test(link) ? plain.find((each) => `/${each}`.endsWith(pattern)) : undefined);
    if (file === undefined || link.includes('#')) return [];
    // The Markdown of one folder is drawn by one template.
    const template =
      /\.mdx?$/.test(file) && !/_index\./.test(file)
        ? path.posix.dirname(file.replace(/\/index\.\w+$/, ''))
        : file;
    return { pattern, isPage: true, template, own: [file], wrappers: [], declaredIn: [] };
  });
}

/** A path without what generators leave out of an address: dates, numbers, `index` and endings. */
const stepsOf = (name: string): string[] =>
  name
    .toLowerCase()
    .replace(/(?:\/(?:_?index|readme))?\.[a-z]+$/, '')
    .split('/')
    .map((step) => step.replace(/^[\d-]+-(?=\D)/, '').replaceAll(' ', '-'));
