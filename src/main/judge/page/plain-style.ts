import { DECLARED_STYLES, RESOLVED_STYLES, type Style } from '../../../shared/tree.ts';

/** Stands in where a tree has no styles: a box that paints, hides and cuts nothing. */
export const PLAIN_STYLE = {
  ...Object.fromEntries([...RESOLVED_STYLES, ...DECLARED_STYLES].map((name) => [name, 'none'])),
  display: 'block',
  position: 'static',
  opacity: '1',
  visibility: 'visible',
  'overflow-x': 'visible',
  'overflow-y': 'visible',
  'background-color': 'rgba(0, 0, 0, 0)',
} as Style;
