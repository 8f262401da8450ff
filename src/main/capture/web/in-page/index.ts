// The entry of the code that runs in the page. Node calls these by name, through `call-page.ts`.
// The user's own tab gets this code too, so importing a module must change nothing in the page.
export { arrange, markFolds } from './arrange.ts';
export { readArrivals } from './arrivals.ts';
export { readClick, watchClick } from './click.ts';
export { cover, uncover } from './cover.ts';
export { cutOff, muteSockets } from './cut-off.ts';
export { holdStill, letGo } from './hold-still.ts';
export { idle } from './idle.ts';
export {
  closeNewDrawer,
  findBackdrop,
  goToRoute,
  hasFollowedWindow,
  isDeafToTheme,
  isWorthKeeping,
  restorePage,
} from './move.ts';
export { chooseSizesAgain, showsPreloadedSize } from './picture-sizes.ts';
export { prepareDocument } from './prepare.ts';
export { findUnsteady, readFacts } from './read-facts.ts';
export { readTools } from './read-tools.ts';
export { seal } from './seal.ts';
export { showsSplash } from './splash.ts';
export { planTour } from './tour.ts';
export { isDialogOpen, walk } from './tree/walk.ts';
export { unfold } from './unfold.ts';
export { widen } from './widen.ts';
