import type { CodePlace } from '../../../../../shared/origins.ts';
import { type Fiber, fiberOf, fibersOf } from './marks.ts';

const LIBRARY = /node_modules|vite\/deps\//;
const FRAME = /^\s*at (?:.*? \()?(.+):(\d+):(\d+)\)?$/;
/** React keeps only so many stacks a second, and gives all further elements one of this name. */
const UNKNOWN_OWNER = 'UnknownOwner';
const MAX_OWNERS = 4;

/** Tells where React's elements were made. `note` hears of every place that had a part in one. */
export function reactReader(note: (place: CodePlace) => number) {
  const found = { components: new Set<string>(), isPartial: false };
  const known = new Map<Fiber, number>();
  const climbed = new Set<Fiber>();
  /** Writing out a stack is the cost, so what a library's component makes is read once a type. */
  const ofLibraries = new Map<unknown, Set<unknown>>();

  const ownPlaceOf = (fiber: Fiber, owner?: Fiber | null): CodePlace | undefined => {
    const { _debugSource: source, type } = fiber;
    if (source) return { file: source.fileName, line: source.lineNumber };
    if (ofLibraries.get(owner?.type)?.has(type)) return undefined;
    // After the message and React's own function comes the code that called it.
    const frame = (fiber._debugStack ?? fiber.debugStack)?.stack?.split('\n', 3)[2] ?? '';
    const [, file, line, column] = FRAME.exec(frame) ?? [];
    if (frame.includes(UNKNOWN_OWNER)) found.isPartial = true;
    else if (file && !LIBRARY.test(file)) return { file, line: +line!, column: +column! };
    else if (file && owner?.type) {
      ofLibraries.set(owner.type, (ofLibraries.get(owner.type) ?? new Set()).add(type));
    }
    return undefined;
  };

  /** What a library drew belongs to the place where the app used that library's component. */
  const placeOf = (fiber: Fiber): number => {
    if (!known.has(fiber)) {
      const owner = fiber._debugOwner ?? fiber.owner;
      if (owner) found.components.add(nameOf(owner.type ?? owner));
      const [own, owners] = [ownPlaceOf(fiber, owner), owner ? placeOf(owner) : -1];
      known.set(fiber, own ? note(own) : owners);
    }
    return known.get(fiber)!;
  };

  const read = (element: Element): number | undefined => {
    const fiber = fiberOf(element);
    if (!fiber) return undefined;
    for (let up = fiber.return; up && !climbed.has(up); up = up.return) {
      climbed.add(up);
      placeOf(up);
    }
    return placeOf(fiber);
  };

  const tagsOf = (element: Element): number[] => fibersOf(element).map(placeOf);
  return { read, tagsOf, found };
}

/** The components that wrote an element's tags, where React keeps no more than their names, as in Next.js 14. */
export function ownersOf(element: Element): string[] {
  const placeless = fibersOf(element).filter((each) => !each._debugSource && !each._debugStack);
  const names = placeless.map(({ _debugOwner: owner }) => nameOf(owner?.type));
  return [...new Set(names)].filter(Boolean).slice(0, MAX_OWNERS);
}

/** `memo` and `forwardRef` wrap the function that has the name. */
function nameOf(type: unknown): string {
  const { name, render, type: inner } = (type ?? {}) as Record<string, unknown>;
  return typeof name === 'string' ? name : (render ?? inner) ? nameOf(render ?? inner) : '';
}
