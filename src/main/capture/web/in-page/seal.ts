// Closes the ways out of a page in which Glance tries controls that are no requests. Each way is
// noted, and seems to work, so that the page has no cause to throw.
import { fieldsOf } from './built-in.ts';
import { noteOutside, noteTextTaken } from './click.ts';
import { silenceAllSockets } from './cut-off.ts';

const SAMPLES: Record<string, string> = {
  email: 'ada@example.com',
  url: 'https://example.com/',
  tel: '5550100',
  number: '1',
  date: '2030-01-15',
  time: '12:00',
  'datetime-local': '2030-01-15T12:00',
};

export function seal(): void {
  const replace = (holder: object | undefined, name: string, what: string, result?: unknown) =>
    holder && name in holder && Reflect.set(holder, name, () => (noteOutside(what), result));
  const done = Promise.resolve();
  const nothing = () => {};
  const blank = {
    ...{ closed: false, location: { assign: nothing, replace: nothing } },
    ...{ focus: nothing, close: nothing, print: nothing, postMessage: nothing },
    ...{ addEventListener: nothing, document: document.implementation.createHTMLDocument() },
  };
  replace(window, 'open', 'opens a window', blank);
  replace(window, 'print', 'opens the print dialog');
  replace(navigator, 'share', 'opens the share dialog', done);
  replace(navigator.clipboard, 'writeText', 'copies to the clipboard', done);
  replace(navigator.clipboard, 'write', 'copies to the clipboard', done);
  replace(window.speechSynthesis, 'speak', 'speaks');
  replace(navigator.mediaDevices, 'getUserMedia', 'asks for a device', new Promise(nothing));
  silenceAllSockets(() => noteOutside('sends a message over a WebSocket'));
  document.execCommand = new Proxy(Reflect.get(document, 'execCommand'), {
    apply(run, self, values: string[]) {
      if (!/^(?:copy|cut)$/i.test(values[0] ?? ''))
        return Reflect.apply(run, self, values) as boolean;
      noteOutside('copies to the clipboard');
      return true;
    },
  });

  // It goes round any proxy. With only relays allowed, and none given, it sends nothing.
  const Peer = new Proxy(RTCPeerConnection, {
    construct(Real, _values, target) {
      noteOutside('opens a call');
      return Reflect.construct(Real, [{ iceTransportPolicy: 'relay' }], target) as object;
    },
  });
  Object.assign(RTCPeerConnection.prototype, { constructor: Peer, setConfiguration: nothing });
  Object.assign(window, { RTCPeerConnection: Peer, webkitRTCPeerConnection: Peer });

  // The browser would hand such an address to another program, such as the user's mail.
  (Reflect.get(window, 'navigation') as EventTarget | undefined)?.addEventListener(
    'navigate',
    (event) => {
      const { protocol } = new URL((Reflect.get(event, 'destination') as { url: string }).url);
      const isDownload = Reflect.get(event, 'downloadRequest') !== null;
      if (!isDownload && /^(?:https?|file):$/.test(protocol)) return;
      event.preventDefault();
      noteOutside(isDownload ? 'starts a download' : `opens a ${protocol} address`);
    },
  );
  const noteLink = (link: unknown) => {
    if (!(link instanceof HTMLAnchorElement)) return;
    if (link.hasAttribute('download')) noteOutside('starts a download');
    else if (link.target === '_blank') noteOutside('opens a window');
  };
  addEventListener('click', (event) => event.composedPath().forEach(noteLink), true);
  HTMLAnchorElement.prototype.click = function () {
    noteLink(this);
    HTMLElement.prototype.click.call(this);
  };
  addEventListener('pointerdown', fillRequired, true);
  addEventListener('input', finishTyping);
}

/** A text is put in with no keys, and its field is not left, but many a script waits for one of those. */
function finishTyping(event: Event): void {
  if (!(event instanceof InputEvent) || !event.isTrusted) return;
  const field = event.composedPath()[0] as HTMLInputElement;
  field.dispatchEvent(new KeyboardEvent('keyup', { key: event.data?.at(-1), bubbles: true }));
  const stateOf = () => (field.isConnected ? field.value : undefined);
  const typed = stateOf();
  field.addEventListener('change', dropSecondChange, true);
  field.dispatchEvent(new Event('change', { bubbles: true }));
  queueMicrotask(() => stateOf() !== typed && noteTextTaken());
}

/** The browser tells of the change again when the field is left, even while a script removes it. */
function dropSecondChange(event: Event): void {
  if (event.isTrusted) event.stopImmediatePropagation();
}

/** A form would not be sent, and so could not be compared, with a required field empty. */
function fillRequired(event: Event): void {
  const button = (event.composedPath()[0] as Element).closest<HTMLButtonElement>('button, input');
  if (button?.type !== 'submit') return;
  for (const field of fieldsOf(button.form) as HTMLInputElement[]) {
    // An earlier trial may have typed what is no address.
    const { valueMissing, typeMismatch } = field.validity ?? {};
    if (!(valueMissing || typeMismatch)) continue;
    if (field.type === 'file') field.required = false;
    else if (field.type === 'checkbox' || field.type === 'radio') field.click();
    else {
      const option = [...field.querySelectorAll('option')].find(({ value }) => value);
      const text = 'Sample text'.padEnd(field.minLength, 'x');
      // React hears of a value only if it is set past its own setter.
      const value = option?.value ?? (field.min || SAMPLES[field.type]) ?? text;
      Reflect.set(Object.getPrototypeOf(field) as object, 'value', value, field);
      for (const type of ['input', 'change'])
        field.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }
}
