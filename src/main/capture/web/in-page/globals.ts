// What Glance puts into each page of its own browser, before the page's scripts run.

export interface Clock {
  /** Milliseconds since the document began, as the page knows them. */
  now(): number;
  setTimer(run: () => void, delay: number, repeats: boolean): number;
  setFrame(run: FrameRequestCallback): number;
  cancel(id: number): void;
  /** Tells the clock that the page has asked a server, a worker or a database for something. */
  expectAnswer(): void;
  /**
   * Moves on by each of `gaps` in turn, and stops after the first in which the page ran. Timers
   * longer than `longest` stay where they are. A timer that asks for something stops it in the
   * middle of a gap, which is then not among those `used`, and which the next call finishes.
   */
  advance(gaps: number[], longest: number): Promise<{ used: number; hasAsked: boolean }>;
  /** The first timer that runs once and has a delay within these limits: its delay, and what is left of it. */
  heldTimer(over: number, upTo: number): { delay: number; left: number } | undefined;
  /** Waits for the browser to draw, which is when observers and scroll listeners are told. */
  draw(): Promise<void>;
  /** The browser's own timers. */
  real: Pick<Window, 'setTimeout' | 'requestIdleCallback'>;
}

export interface Dom {
  /** Where Glance put the page back after a scroll of its own, until the page next moves. */
  returnedTo?: number;
  /** Every element, those in open shadow roots too, but none of a dev tool's. */
  elements(): HTMLElement[];
  /** An element's ancestors in the layout, nearest first, up to the first fixed one or the body. */
  ancestors(element: Element): HTMLElement[];
  /** Sets styles that no sheet can outrank. */
  force(element: HTMLElement, styles: Record<string, string>): void;
  /** The sizes and places that the page itself gave each element that was forced. */
  declared: Map<Element, Record<string, string>>;
  /** Moves an element down, on top of any transform of its own. */
  shift(element: HTMLElement, pixels: number): void;
  /** What takes back each change that Glance has made for the picture. */
  undo: Array<() => void>;
  /** Takes every running animation to its end, or an endless one to its start. */
  endAnimations(): void;
  /** The elements whose content changed since this was last emptied. */
  changed: Set<Element>;
  /** What was hidden until it was scrolled to. */
  revealed: Set<HTMLElement>;
  /** The canvases that a worker draws, on its own time. */
  offscreen: WeakSet<Element>;
  /** The page as it was laid out before Glance unfolded it. */
  unfolded?: { scrollWidth: number; elements: Map<Element, DOMRect> };
}

declare global {
  /** Missing in the user's tab, and in an iframe from another origin. */
  var __glanceClock: Clock | undefined;
  var __glanceDom: Dom;
  /** How many jobs the page has given to workers and databases that have not answered. */
  var __glanceJobs: number | undefined;
  /** Scrolls to a stop of the tour, counted from 1. Stop 0 is where the page was. */
  var __glanceTour: ((stop: number) => Promise<void>) | undefined;
  var __glanceAskedScheme: boolean | undefined;
  /** The page looked in its storage for a theme that its visitor had chosen. */
  var __glanceStoredTheme: boolean | undefined;
  /** Gives `crypto` its real randomness back. */
  var __glanceUnseed: () => void;
}
