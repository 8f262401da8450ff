// Which elements lead to another page. A page is read alike from its HTML and in a browser.

/** Attributes with which a library makes a link send a request of its own, or ask first. */
const ACTING = /^(?:download|onclick|(?:data-)?(?:turbo-)?(?:method|confirm)|hx-(?!get|boost).*)$/;

/** The address that an element leads to, as it is written, unless it is marked as doing more. */
export function linkOf(tag: string, attributes: Record<string, string>): string | undefined {
  if (Object.keys(attributes).some((name) => ACTING.test(name))) return undefined;
  // A table's row cannot be a link, so a script takes its address from an attribute.
  if (tag === 'tr') return attributes['data-href'];
  return tag === 'a' ? attributes.href : undefined;
}

/** A path, with the fragment only where a router keeps its own path there. */
export const routeOfLink = ({ pathname, hash }: { pathname: string; hash: string }): string =>
  pathname + (/^#!?\/[^?]*/.exec(hash)?.[0] ?? '');
