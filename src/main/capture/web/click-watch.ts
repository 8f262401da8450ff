// What a step's click does: to the page, and to all that is round it.
import type { Dialog, Request } from 'playwright-core';
import { type Click, type Effect, TAKES_INPUT } from '../../../shared/controls.ts';
import { plain, quote } from '../../../shared/text.ts';
import { attempt } from '../../system/attempt.ts';
import { hideSecretsInRoute, withoutSecrets } from '../../system/secrets.ts';
import { inPage } from './call-page.ts';
import { RELOAD_POLL } from './dev-servers.ts';
import type { Tab } from './tab.ts';

const MAX_EFFECTS = 8;
const MAX_PHRASE = 60;
const SENT = ['document', 'fetch', 'xhr', 'ping', 'eventsource'];
/** A dev tool asks for these by itself, as when it has an error to show. */
const TOOLING = /\/__|\/_next\//;

/** Call it before the click. It gives a function that ends the watch, and tells what was seen. */
export async function watchClick(tab: Tab): Promise<() => Promise<Click | undefined>> {
  const { page, cdp, activity } = tab;
  const { origin, pathname } = new URL(page.url());
  const known = { exceptions: activity.exceptions, document: activity.document };
  const effects: Effect[] = [];
  const sent = new Set<string>();
  let hasStirred = false;
  let isDeclined = false;
  let write: string | undefined;

  const nameOf = (address: string) => {
    const url = new URL(address);
    const route = url.pathname + url.hash.replace(/\?.*/, '');
    return plain((url.origin === origin ? '' : url.host) + hideSecretsInRoute(route), 120);
  };
  const opens = (text: string) => () => void effects.push({ kind: 'opens', text });
  const stir = () => (hasStirred = true);
  const onRequest = (request: Request) => {
    const [url, method] = [request.url(), request.method()];
    if (RELOAD_POLL.test(url)) return;
    stir();
    if (!SENT.includes(request.resourceType()) || TOOLING.test(url)) return;
    for (const name of fieldsIn(request)) sent.add(name);
    if (method !== 'GET') write ??= `${method} ${nameOf(url)}`;
    effects.push(
      request.isNavigationRequest() && method === 'GET' && !isInFrame(request)
        ? { kind: 'goes', text: `goes to ${nameOf(url)}` }
        : { kind: 'sends', text: `sends ${method} ${nameOf(url)}` },
    );
  };
  const onDialog = (dialog: Dialog) => {
    isDeclined ||= dialog.type() === 'confirm';
    opens(`opens the alert ${phrase(dialog.message())}`)();
  };
  const [onPopup, onChooser] = [opens('opens a window'), opens('opens the file chooser')];
  page.on('request', onRequest).on('dialog', onDialog);
  page.on('popup', onPopup).on('filechooser', onChooser).on('download', stir);
  cdp.on('Network.webSocketFrameSent', stir);
  const fields = await tab.read(() => inPage(page, 'watchClick'));

  return async () => {
    const seen = await tab.read(() => inPage(page, 'readClick'));
    page.off('request', onRequest).off('dialog', onDialog);
    page.off('popup', onPopup).off('filechooser', onChooser).off('download', stir);
    cdp.off('Network.webSocketFrameSent', stir);
    if (!seen && activity.document === known.document) return undefined;

    const { shown = [], hidden = [], outside = [], goesTo, start, result, state } = seen ?? {};
    const thrown = activity.exceptions.filter((each) => !known.exceptions.includes(each));
    const all: Array<Effect | false | undefined> = [
      ...thrown.map((each) => ({ kind: 'throws', text: `throws ${phrase(each, 160)}` }) as const),
      shown.length > 0 && { kind: 'shows', text: `shows ${phrase(shown[0]!)}` },
      !shown.length && hidden.length > 0 && { kind: 'hides', text: `hides ${phrase(hidden[0]!)}` },
      ...outside.map((text) => ({ kind: 'opens', text }) as const),
      ...effects,
      !!goesTo && { kind: 'goes', text: `goes to ${nameOf(goesTo)}` },
      !shown.length &&
        !hidden.length &&
        (seen?.hasChanged ?? effects.length === 0) &&
        (seen?.isOnlyInput ? TAKES_INPUT : { kind: 'changes', text: 'changes the page' }),
    ];
    const distinct = new Map(all.flatMap((each) => (each ? [[each.text, each] as const] : [])));
    hasStirred ||= !!seen?.hasStirred || !!(seen?.awaitsSubmit && seen.hasChanged);
    const isRouted = !!goesTo && new URL(goesTo).pathname !== pathname;
    const safe = (words: string) => withoutSecrets(words).slice(0, MAX_PHRASE);
    return {
      ...{ start, result, state, thrown, write },
      thrownEarlier: known.exceptions,
      losesFocus: seen?.losesFocus,
      dropsText: seen?.dropsText,
      isDeclined: isDeclined || undefined,
      submission: seen?.submission,
      submitsByDefault: seen?.submitsByDefault,
      echo: seen?.echo && { ...seen.echo, name: safe(seen.echo.name) },
      lacksForm: seen?.lacksForm,
      takesOwnRow: seen?.takesOwnRow,
      otherRow: seen?.otherRow && safe(seen.otherRow),
      showsOwnRow: seen?.shownRow?.isOwn || undefined,
      showsOtherRow: seen?.shownRow?.words && safe(seen.shownRow.words),
      switchedRows: seen?.switchedRows,
      leavesPage: isRouted || effects.some(({ kind }) => kind === 'goes') || undefined,
      name: safe(seen?.name ?? ''),
      effects: [...distinct.values()].slice(0, MAX_EFFECTS),
      hasStirred: hasStirred || !!seen?.hasScrolled,
      onlyScrolls: (!hasStirred && seen?.hasScrolled) || undefined,
      shown: shown.map(safe),
      hidden: hidden.map(safe),
      fields:
        effects.length > 0 ? fields.map((each) => ({ ...each, isSent: sent.has(each.name) })) : [],
    };
  };
}

/** A new window's first request has no frame yet. */
const isInFrame = (request: Request): boolean => !!attempt(() => request.frame().parentFrame());

const phrase = (text: string, limit = MAX_PHRASE) => quote(withoutSecrets(text), limit);

/** The names in a query, a form or JSON. Their values are never kept. */
function fieldsIn(request: Request): string[] {
  const body = request.postData() ?? '';
  const quoted = [...body.matchAll(/; name="([^"]+)"|"([^"]+)":/g)].map(([, a, b]) => a ?? b!);
  const { searchParams } = new URL(request.url());
  return [...searchParams.keys(), ...new URLSearchParams(body).keys(), ...quoted];
}
