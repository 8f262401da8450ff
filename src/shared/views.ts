import type { CheckedView } from './check.ts';

/** Such as `/cart at 390 px, dark, after click Menu`. Empty for a phone's screen. */
export function nameView({ route, viewport, scheme, steps }: CheckedView): string {
  return [
    [route, viewport && `${viewport.width} px`].filter(Boolean).join(' at '),
    scheme === 'dark' && 'dark',
    steps.length > 0 && `after ${steps.join(', ')}`,
  ]
    .filter(Boolean)
    .join(', ');
}
