import type { Clock } from './globals.ts';

/**
 * Makes a clock that moves only when it is told to. However slow the machine or the server, a page
 * then does the same things at the same times.
 */
export function createClock(): void {
  /** Browsers, too, slow a chain of zero-delay timers to this. */
  const MIN_DELAY_MS = 4;
  const MAX_INSTANT_TIMERS = 200;
  /** A slower interval turns a carousel or polls, and the page is wanted as it first shows. */
  const LONGEST_INTERVAL_MS = 1000;
  /** Code that asks the time this often without a break is waiting for it to pass. */
  const SPIN_READS = 200_000;
  /** A page that posts messages to itself for ever always has a task left. */
  const DRAIN_LIMIT_MS = 100;
  /** Each pause for an answer costs real time, and a page may poll without a break. */
  const MAX_PAUSES = 20;

  if (window !== top) {
    // An iframe of the same origin keeps time with its page. Any other keeps the real time.
    if (frameElement) window.__glanceClock = (parent as typeof window).__glanceClock;
    return;
  }
  const real = {
    setTimeout: setTimeout.bind(window),
    requestIdleCallback: requestIdleCallback.bind(window),
    requestAnimationFrame: requestAnimationFrame.bind(window),
  };
  const { scheduler } = window as { scheduler?: { postTask(run: unknown, how: object): unknown } };
  const timers = new Map<number, { run(): void; due: number; delay: number; repeats: boolean }>();
  const frames = new Map<number, FrameRequestCallback>();
  let [now, lastId, reads, instantTimers, pauses] = [0, 0, 0, 0, 0];
  let hasAsked = false;
  /** The end of the frame that the clock has paused in. */
  let pausedFrameEnd: number | undefined;

  /** Lets the page run the promises and tasks that it has queued. */
  const drain = () =>
    new Promise((resolve) => {
      scheduler?.postTask(resolve, { priority: 'background' });
      real.setTimeout(resolve, scheduler ? DRAIN_LIMIT_MS : 0);
    });

  const fire = (id: number) => {
    const timer = timers.get(id);
    if (!timer) return;
    now = Math.max(now, timer.due);
    if (timer.repeats) timer.due = now + timer.delay;
    else timers.delete(id);
    timer.run();
  };

  const nextTimer = (until: number, longest: number): number | undefined => {
    let next: { id: number; due: number } | undefined;
    for (const [id, { due, delay, repeats }] of timers) {
      const held =
        delay > longest || (repeats && longest < Infinity && delay > LONGEST_INTERVAL_MS);
      if (!held && due <= until && (!next || due < next.due)) next = { id, due };
    }
    return next?.id;
  };

  /** Runs a frame, or the rest of one. Says whether the page had anything to run. */
  const runFrame = async (length: number, longest: number): Promise<boolean> => {
    const until = pausedFrameEnd ?? now + length;
    let ran = pausedFrameEnd !== undefined;
    pausedFrameEnd = undefined;
    for (let id; (id = nextTimer(until, longest)) !== undefined; ran = true) {
      fire(id);
      await drain();
      // If time went on, a slow answer would come later in it than a fast one.
      if (hasAsked && pauses++ < MAX_PAUSES) {
        pausedFrameEnd = until;
        return true;
      }
    }
    now = Math.max(now, until);
    instantTimers = 0;
    for (const [id, run] of [...frames]) {
      if (frames.delete(id)) run(now);
      ran = true;
    }
    return ran;
  };

  const clock: Clock = {
    real,
    now() {
      if (reads++ === 0) queueMicrotask(() => (reads = 0));
      return reads > SPIN_READS ? ++now : now;
    },
    setTimer(run, wanted, repeats) {
      const instant = wanted < 1 && !repeats && instantTimers++ < MAX_INSTANT_TIMERS;
      const delay = instant ? 0 : Math.max(wanted, MIN_DELAY_MS);
      const id = ++lastId;
      timers.set(id, { run, due: now + delay, delay, repeats });
      if (instant) real.setTimeout(() => fire(id));
      return id;
    },
    setFrame(run) {
      frames.set(++lastId, run);
      return lastId;
    },
    cancel: (id) => void (timers.delete(id) || frames.delete(id)),
    expectAnswer: () => void (hasAsked = true),
    async advance(gaps, longest) {
      hasAsked = false;
      for (const [index, gap] of gaps.entries()) {
        if (!(await runFrame(gap, longest))) continue;
        if (pausedFrameEnd !== undefined) return { used: index, hasAsked };
        await drain();
        if (__glanceDom.changed.size > 0) await clock.draw();
        return { used: index + 1, hasAsked };
      }
      return { used: gaps.length, hasAsked };
    },
    heldTimer: (over, upTo) =>
      [...timers.values()]
        .filter(({ delay, repeats }) => !repeats && delay > over && delay <= upTo)
        .map(({ delay, due }) => ({ delay, left: Math.max(0, due - now) }))
        .sort((a, b) => a.left - b.left)[0],
    async draw() {
      __glanceDom.changed.clear();
      __glanceDom.endAnimations();
      await new Promise(real.requestAnimationFrame);
      await drain();
    },
  };
  window.__glanceClock = clock;
}

/** Puts the page's timers and dates on that clock, with `start` as the date at which it begins. */
export function useClock(start: number): void {
  const clock = window.__glanceClock;
  if (!clock) return;
  /** Some code takes a time of zero for none. */
  const HEAD_START_MS = 100;

  // A page may well have a function of its own by this name.
  const report = reportError.bind(window);
  const guarded = (handler: unknown, values: unknown[]) => {
    try {
      // A removed iframe's timers end with it.
      if (window.closed) return;
      if (typeof handler === 'function') Reflect.apply(handler, window, values);
      else (0, eval)(String(handler));
    } catch (error) {
      report(error);
    }
  };
  const timer =
    (repeats: boolean) =>
    (handler: unknown, delay?: unknown, ...values: unknown[]) =>
      clock.setTimer(() => guarded(handler, values), Number(delay) | 0, repeats);
  const cancel = (id: unknown) => clock.cancel(Number(id));
  const date = () => start + Math.floor(clock.now());

  const RealDate = Date;
  RealDate.now = date;
  const SetDate = new Proxy(RealDate, {
    construct: (target, values, as) =>
      Reflect.construct(target, values.length > 0 ? values : [date()], as) as object,
    apply: () => new RealDate(date()).toString(),
  });
  RealDate.prototype.constructor = SetDate;
  performance.now = () => HEAD_START_MS + clock.now();
  Object.assign(window, {
    Date: SetDate,
    setTimeout: timer(false),
    setInterval: timer(true),
    requestAnimationFrame: (handler: unknown) =>
      clock.setFrame((now) => guarded(handler, [HEAD_START_MS + now])),
    requestIdleCallback: (handler: unknown) => {
      // Work that goes on while there is time left has to run out of it.
      let left = 50;
      return timer(false)(handler, 1, {
        didTimeout: false,
        timeRemaining: () => Math.max(0, left--),
      });
    },
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
    cancelIdleCallback: cancel,
  });

  // Given no date, a formatter reads the system's clock.
  const formats = Intl.DateTimeFormat.prototype;
  const format = Object.getOwnPropertyDescriptor(formats, 'format')!;
  Object.defineProperty(formats, 'format', {
    get(this: Intl.DateTimeFormat) {
      return (when: unknown = date()) =>
        (format.get!.call(this) as (when: unknown) => string)(when);
    },
  });
}
