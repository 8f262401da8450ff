/** The attributes by which the browser or Bootstrap finds the element that a control acts on. */
export const POINTERS = ['popovertarget', 'commandfor', 'data-bs-target', 'data-target', 'href'];

/** The ids and classes that a control's data attributes give as selectors, for its script to act on. */
export const selectorsIn = (control: Element): string[] =>
  control
    .getAttributeNames()
    .flatMap((name) => (name.startsWith('data-') ? control.getAttribute(name)! : []))
    .filter((value) => /^[#.][a-z][\w-]*$/i.test(value));
