export { findPages } from './find-pages.ts';
export type { Page, SeenPage, Site } from './site.ts';
