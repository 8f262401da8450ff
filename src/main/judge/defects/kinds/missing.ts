// What the page asked for and did not get.
import {
  type FailedRequest,
  MAX_FAILED_REQUESTS,
  type PageSignals,
} from '../../../../shared/signals.ts';
import { plain, quote } from '../../../../shared/text.ts';
import { area, sharedArea } from '../../boxes.ts';
import type { Finding } from '../finding.ts';
import type { Layout } from '../layout.ts';
import type { Surface, SurfacesOver } from '../paint-order.ts';
import { hides } from '../texts.ts';

/** In CSS pixels. A smaller image counts visits or makes room, and nobody misses it. */
const SMALLEST_IMAGE = 4;
/** What browsers and dev servers ask for by themselves, and no page needs. */
const UNNEEDED =
  /favicon[^/]*$|apple-touch-icon|\.(?:ico|map|webmanifest)$|\/manifest\.json$|\/\.well-known\/|\.hot-update\.|\/__(?:nextjs|vite|webpack)|\/_vercel\//;
/** The answers by which a server says that nobody is logged in, which apps ask to find out. */
const NOT_LOGGED_IN = [401, 403];
/** How many failed requests the snapshots of 0.1.0 hold at most. */
const ONCE_KEPT = 20;
const NOUNS: Record<string, string> = { Stylesheet: 'style sheet', Script: 'script', Font: 'font' };

/** Images that leave a hole where they should be. */
export function findBrokenImages(layout: Layout, over: SurfacesOver, page: PageSignals): Finding[] {
  const failures = new Map(page.failedRequests?.map((request) => [request.url, request]));
  return layout.nodes.flatMap(({ broken, src }, node): Finding[] => {
    const [, backdrop] = /url\("(.*?)"\)/.exec(layout.style(node)['background-image']) ?? [];
    const url = broken ? (src ?? '') : failures.has(backdrop ?? '') ? backdrop : undefined;
    if (url === undefined) return [];
    const box = layout.shown(node);
    if (Math.min(box.w, box.h) < SMALLEST_IMAGE * layout.tree.scale) return [];
    // A fallback may lie over it, such as an avatar's initials.
    const isHidden = (cover: Surface) =>
      hides(cover) && sharedArea(cover.box, box) > area(box) * 0.9;
    if (broken && over(node, box).some(isHidden)) return [];
    const failure = failures.get(url);
    const name =
      url === '' || url === page.url
        ? 'An image with an empty src'
        : url.startsWith('#')
          ? 'An inline image'
          : `The image ${nameOf(url, page)}`;
    return [
      {
        kind: 'broken_image',
        node,
        box,
        severity: 1,
        subject: identityOf(url),
        group: identityOf(url),
        who: name,
        what: 'does not load',
        why: failure && answerTo(failure),
      },
    ];
  });
}

/** Other frameworks throw for a component that was not imported. Vue leaves its bare tag. */
export const findUnresolved = (layout: Layout): Finding[] =>
  layout.nodes.flatMap(({ unresolved, tag, parent }, node) =>
    unresolved
      ? {
          kind: 'emptied',
          node,
          box: layout.shown(area(layout.shown(node)) > 0 ? node : parent),
          subject: tag,
          group: tag,
          severity: 1,
          needsDetail: true,
          who: `The component <${plain(tag, 60)}>`,
          what: 'is not drawn',
          why: 'none of that name is imported or registered',
        }
      : [],
  );

/** A field for a date or a number shows nothing of a value in another format, and saves that nothing. */
export const findRefusedValues = (layout: Layout): Finding[] =>
  layout.nodes.flatMap(({ refused, name }, node) =>
    refused
      ? {
          kind: 'emptied',
          node,
          box: layout.shown(node),
          subject: refused,
          group: refused.replace(/\d+/g, ''),
          severity: 1,
          needsDetail: true,
          who: name ? `The field ${quote(name, 40)}` : 'A field',
          what: 'is empty',
          why: `its type does not take a value that is written as ${quote(refused, 40)}`,
        }
      : [],
  );

/** Requests to the app's own server that failed, but for those of `images`, which are told already. */
export function findFailedRequests(page: PageSignals, images: Finding[]): Finding[] {
  const told = new Set(images.map(({ subject }) => subject));
  const wanted = (page.failedRequests ?? []).filter(
    ({ url, status }) =>
      url !== page.url &&
      !NOT_LOGGED_IN.includes(status ?? 0) &&
      !UNNEEDED.test(url.replace(/[?#].*/, '')),
  );
  return [...Map.groupBy(wanted, ({ url }) => identityOf(url))].flatMap(([subject, [request]]) => {
    if (told.has(subject)) return [];
    const { url, type, isEndless } = request!;
    const name = nameOf(url, page);
    return {
      kind: 'failed_request',
      subject,
      // A folder of fonts that is missing fails again for each weight that a page comes to use.
      group: type === 'Font' ? subject.replace(/[^/]*$/, '') : subject,
      severity: 1,
      who: `The ${NOUNS[type] ?? 'request for'} ${name}`,
      ...(isEndless
        ? { what: 'is sent again and again', why: 'each answer sets off the next' }
        : {
            what: NOUNS[type] ? 'does not load' : 'fails',
            plainly: NOUNS[type] ? undefined : `fails: ${answerTo(request!)}`,
            why: answerTo(request!),
          }),
    };
  });
}

/** Whether a page asked for something, and what came of it is not known. */
export function mayHaveFailed(subject: string, page: PageSignals, keptAll: boolean): boolean {
  const { failedRequests = [], unanswered = [], loaded = [] } = page;
  const isCut = failedRequests.length >= (keptAll ? MAX_FAILED_REQUESTS : ONCE_KEPT);
  return [...unanswered, ...(isCut ? loaded : [])].some((url) => identityOf(url) === subject);
}

const answerTo = ({ status, failure = 'no answer' }: FailedRequest): string =>
  status ? `the server answered ${status}` : `the browser got ${plain(failure, 60)}`;

/** An address without its query, which may hold a secret, and without the page's own origin. */
function nameOf(url: string, page: PageSignals): string {
  const parsed = URL.parse(url);
  if (!parsed?.host) return plain(url, 100);
  const isOwn = parsed.origin === URL.parse(page.url ?? '')?.origin;
  return plain((isOwn ? '' : parsed.host) + parsed.pathname, 100);
}

/** A request stays the same one with another port, query, long number or hash. */
const identityOf = (url: string): string =>
  (URL.parse(url)?.pathname ?? url).replace(/[\da-f-]{8,}|(?<=\/)\d+(?=\/|$)/gi, '*');
