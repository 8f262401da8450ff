// A form's fields hide its own properties of the same name, and a booking form has one named `children`.

/** An element's property as the browser gives it. */
export const builtIn = <T extends Element, K extends keyof T>(element: T, name: K): T[K] =>
  Reflect.get(Object.getPrototypeOf(element) as T, name, element);

export const matches = (element: Element, selector: string): boolean =>
  Element.prototype.matches.call(element, selector);

export const fieldsOf = (form?: HTMLFormElement | null): Element[] =>
  form ? [...builtIn(form, 'elements')] : [];
