/**
 * Counts the work that a page waits for and that no request shows: workers, databases and
 * WebAssembly. Tells the page's clock of these and of requests, the moment that they start.
 */
export function countJobs(): void {
  /** Starting a worker or compiling a module takes seconds on a busy machine. */
  const JOB_PATIENCE_MS = 3000;
  /** Many a message to a worker gets no answer. */
  const REPLY_PATIENCE_MS = 500;
  const after = setTimeout.bind(window);
  window.__glanceJobs = 0;

  /** Without an `end` the call is no job: the browser itself tells when a request ends. */
  const track = <Owner extends object, Result>(
    owner: Owner | undefined,
    method: keyof Owner,
    end?: (result: Result, self: Owner) => unknown,
    patience = JOB_PATIENCE_MS,
  ) => {
    if (!owner) return;
    owner[method] = new Proxy(owner[method] as () => Result, {
      apply(original, self: Owner, values) {
        const result = Reflect.apply(original, self, values) as Result;
        window.__glanceClock?.expectAnswer();
        if (!end) return result;
        const done = () => window.__glanceJobs!--;
        window.__glanceJobs!++;
        const overdue = new Promise((resolve) => after(resolve, patience));
        void Promise.race([end(result, self), overdue]).then(done, done);
        return result;
      },
    }) as Owner[keyof Owner];
  };
  const first = (target: EventTarget, ...names: string[]) =>
    new Promise((resolve) => {
      for (const name of names) target.addEventListener(name, resolve, { once: true });
    });

  track(window, 'fetch');
  track(XMLHttpRequest.prototype, 'send');
  track(WebSocket.prototype, 'send');
  track(IDBFactory.prototype, 'open', (request: IDBRequest) => first(request, 'success', 'error'));
  track(IDBDatabase.prototype, 'transaction', (it: IDBTransaction) =>
    first(it, 'complete', 'abort'),
  );
  track(WebAssembly, 'instantiate', (promise) => promise);
  track(WebAssembly, 'instantiateStreaming', (promise) => promise);
  track(
    Worker.prototype,
    'postMessage',
    (_, worker) => first(worker, 'message'),
    REPLY_PATIENCE_MS,
  );

  // Only a secure context has service workers.
  if (!('ServiceWorker' in window)) return;
  const workers = ServiceWorkerContainer.prototype;
  track(workers, 'getRegistrations', (promise) => promise);
  track(workers, 'register', async (promise: Promise<ServiceWorkerRegistration>) => {
    const { installing } = await promise;
    while (installing && !/activated|redundant/.test(installing.state)) {
      await first(installing, 'statechange');
    }
  });
  const reply = () => first(navigator.serviceWorker, 'message');
  track(ServiceWorker.prototype, 'postMessage', reply, REPLY_PATIENCE_MS);
}
