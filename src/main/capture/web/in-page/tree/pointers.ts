/** The attributes by which the browser or Bootstrap finds the element that a control acts on. */
export const POINTERS = ['popovertarget', 'commandfor', 'data-bs-target', 'data-target', 'href'];
