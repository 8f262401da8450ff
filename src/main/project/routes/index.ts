export { isAvoided, pageKeyOf, routeOfUrl, shapeOf } from './address.ts';
export { compilesOnRequest, findPages, type FoundPages } from './find-pages.ts';
export type { Page, SeenPage, Site } from './site.ts';
