let isTouched = false;

/** Whether a step has pressed or typed anything in this document. */
export const hasInput = (): boolean => isTouched;

export function watchInput(): void {
  for (const type of ['pointerdown', 'keydown', 'beforeinput']) {
    addEventListener(type, (event) => (isTouched ||= event.isTrusted), true);
  }
}

/** A write that is made to outlive its page, and that no step asked for, is a beacon by another name. */
export function dropBeacons(): void {
  window.fetch = new Proxy(fetch, {
    apply(send, self, values: Parameters<typeof fetch>) {
      const { keepalive, method = 'GET' } = values[1] ?? {};
      if (!keepalive || /^get$/i.test(method) || isTouched)
        return Reflect.apply(send, self, values);
      return Promise.resolve(new Response(null, { status: 204 }));
    },
  });
}
