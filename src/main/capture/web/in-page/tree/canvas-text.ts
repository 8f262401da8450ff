// What a canvas says is in no element, so it is noted as it is drawn.

interface Label {
  text: string;
  at: DOMPoint;
}

const MAX_LABELS = 20;
const MAX_LENGTH = 100;
/** Only what may be junk is kept, so that a chart's thousand labels cost nothing. */
const SUSPECT = /NaN|undefined|\[object |Invalid Date/;

const labels = new WeakMap<object, Label[]>();

/** The suspect texts that are still on a canvas. The user's own tab knows of none. */
export const labelsOn = (canvas: Element): string[] | undefined => {
  const texts = labels.get(canvas)?.map(({ text }) => text) ?? [];
  return texts.length > 0 ? [...new Set(texts)] : undefined;
};

export function watchCanvasText(): void {
  const contexts = CanvasRenderingContext2D.prototype;
  type Listener = (context: CanvasRenderingContext2D, args: unknown[]) => void;
  const listen = (name: keyof CanvasRenderingContext2D, listener: Listener) => {
    const apply = (draw: () => void, context: CanvasRenderingContext2D, args: unknown[]) => {
      Reflect.apply(draw, context, args);
      listener(context, args);
    };
    Reflect.set(contexts, name, new Proxy(Reflect.get(contexts, name) as () => void, { apply }));
  };
  const place = (context: CanvasRenderingContext2D, x: number, y: number) =>
    context.getTransform().transformPoint({ x, y });

  listen('fillText', (context, [words, x, y]) => {
    const text = String(words);
    // Nothing is drawn at a place that is no number.
    if (!SUSPECT.test(text) || !Number.isFinite(Number(x) + Number(y))) return;
    const label = { text: text.slice(0, MAX_LENGTH), at: place(context, Number(x), Number(y)) };
    labels.set(context.canvas, [...(labels.get(context.canvas) ?? []), label].slice(-MAX_LABELS));
  });
  const erase: Listener = (context, args) => {
    const drawn = labels.get(context.canvas);
    if (!drawn) return;
    const [x = 0, y = 0, w = 0, h = 0] = args.map(Number);
    const [from, to] = [place(context, x, y), place(context, x + w, y + h)];
    const isLeft = ({ at }: Label) =>
      (at.x - from.x) * (at.x - to.x) > 0 || (at.y - from.y) * (at.y - to.y) > 0;
    labels.set(context.canvas, drawn.filter(isLeft));
  };
  listen('clearRect', erase);
  listen('fillRect', erase);
  listen('reset', ({ canvas }) => labels.delete(canvas));

  // Setting a canvas's size wipes it.
  for (const side of ['width', 'height']) {
    const own = Reflect.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, side)!;
    const set = new Proxy(own.set!, {
      apply(resize, canvas: object, args) {
        labels.delete(canvas);
        Reflect.apply(resize, canvas, args);
      },
    });
    Reflect.defineProperty(HTMLCanvasElement.prototype, side, { ...own, set });
  }
}
