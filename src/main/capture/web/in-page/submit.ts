// How a click sends a form, or fails to.
import type { Submission } from '../../../../shared/controls.ts';
import { builtIn, fieldsOf } from './built-in.ts';
import { handlersOf } from './origins/handlers.ts';
import { ancestorsOf } from './rows.ts';

/** A button lies no further from its form. */
const DEEPEST = 3;

let last:
  { event: SubmitEvent; isUnmeant: boolean; native: Omit<Submission, 'hidden'> } | undefined;

export const isSubmit = (element: Element) => (element as HTMLButtonElement).type === 'submit';

const isHandled = (element: Element): boolean =>
  element.hasAttribute('onclick') || handlersOf(element).length > 0;

export function watchSubmit(): void {
  last = undefined;
  addEventListener('submit', noteSubmit, true);
}

/** The form is read at once, since its handler may take it off the page. */
function noteSubmit(event: SubmitEvent): void {
  const [form, button] = [event.target as HTMLFormElement, event.submitter];
  const given = (name: string) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const method = given('method')?.toLowerCase();
  const fields = fieldsOf(form) as HTMLInputElement[];
  const file = fields.find((each) => each.matches('[type=file][name]:enabled'));
  const action = URL.parse(given('action') ?? '', builtIn(form, 'baseURI'));
  last = {
    event,
    isUnmeant: !!button && isUnmeant(button, fields),
    native: {
      by: method === 'post' ? 'post' : method === 'dialog' ? 'script' : 'get',
      hasMethod: !!method,
      hasAction: given('action') !== null,
      hasHandler: handlersOf(form).length > 0,
      isOwn: action?.origin === location.origin,
      lostFile: /^multipart\//i.test(given('enctype') ?? '') ? undefined : file?.name,
    },
  };
}

/** Whether a button has no `type`, in a form that has another which can do nothing but submit. */
function isUnmeant(button: Element, fields: Element[]): boolean {
  // "Save and close" is meant to send what "Save" does.
  const isVariantOf = (each: Element) => button.textContent.includes(each.textContent.trim());
  const isMeant = (each: Element) =>
    each.getAttribute('type') === 'submit' ||
    (isSubmit(each) && !isHandled(each) && isHandled(button) && !isVariantOf(each));
  return button.matches('button:not([type], [name], [formaction])') && fields.some(isMeant);
}

export function readSubmit(control: Element) {
  const { event, isUnmeant, native } = last ?? {};
  const isOutside = !(control as HTMLButtonElement).form && control.matches('[type=submit]');
  return {
    submission: native && {
      ...native,
      by: event!.defaultPrevented ? 'script' : native.by,
      // A handler may have added one.
      hidden: fieldsOf(event!.target as HTMLFormElement).flatMap(
        (each) => (each.matches('[type=hidden]') && each.getAttribute('name')) || [],
      ),
    },
    submitsByDefault: (isUnmeant && event!.submitter === control) || undefined,
    lacksForm: (isOutside && !isHandled(control) && isByBareForm(control)) || undefined,
  };
}

const isByBareForm = (button: Element): boolean =>
  [...(ancestorsOf(button, DEEPEST).at(-1)?.querySelectorAll('form') ?? [])].some(
    (form) => !fieldsOf(form).some((each) => each.matches('[type=submit]')),
  );
