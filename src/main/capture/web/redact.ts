import type { PageSignals } from '../../../shared/signals.ts';
import { HIDDEN_TEXT } from '../../../shared/steps.ts';
import { withoutCredentials } from '../../../shared/text.ts';
import { hideSecretsInRoute, withoutSecrets } from '../../system/secrets.ts';

/** A page's signals, less the `secrets` and credentials that its URLs and messages repeat. */
export function redact(page: PageSignals, secrets: Iterable<string> = []): PageSignals {
  // A form that is sent with GET puts them in the address.
  const spellings = [...secrets]
    .filter(Boolean)
    .flatMap((text) => [
      text,
      encodeURIComponent(text),
      String(new URLSearchParams({ '': text })).slice(1),
    ]);
  const hide = (text: string) =>
    spellings.reduce(
      (rest, secret) => rest.replaceAll(secret, HIDDEN_TEXT),
      withoutSecrets(withoutCredentials(text)),
    );
  // The password "admin" must not take the route /admin with it.
  const hideInUrl = (url: string) =>
    hideSecretsInRoute(withoutCredentials(url).replace(/(?<==)[^&#]*/g, hide));
  return {
    ...page,
    url: page.url && hideInUrl(page.url),
    title: page.title && hide(page.title),
    overlay: page.overlay && { ...page.overlay, text: hide(page.overlay.text) },
    exceptions: page.exceptions.map(hide),
    click: page.click && {
      ...page.click,
      name: hide(page.click.name),
      effects: page.click.effects.map(({ kind, text }) => ({ kind, text: hide(text) })),
      thrown: page.click.thrown.map(hide),
      thrownEarlier: page.click.thrownEarlier.map(hide),
      otherRow: page.click.otherRow && hide(page.click.otherRow),
      shown: page.click.shown.map(hide),
      hidden: page.click.hidden.map(hide),
    },
    consoleErrors: page.consoleErrors?.map(hide),
    failedRequests: page.failedRequests?.map((it) => ({ ...it, url: hideInUrl(it.url) })),
    unanswered: page.unanswered?.map(hideInUrl),
    loaded: page.loaded?.map(hideInUrl),
    arrivals: page.arrivals?.map(hideInUrl),
    links: page.links?.map((link) => ({ url: hideInUrl(link.url), text: hide(link.text) })),
  };
}
