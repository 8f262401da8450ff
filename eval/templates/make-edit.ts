import type { Edit, Kit } from './kit.ts';

/**
 * Makes an edit, and tells the server whether it did what it set out to do. That is asked of the
 * browser alone, never of the rules under test. Runs in the page.
 */
export function makeEdit(edit: Edit, kit: Kit, isHarmless: boolean): void {
  /** On the page's clock: once its scripts have set it up, and then just before the picture. */
  const [EDIT_MS, WAITS_MS] = [1000, [1500, 1400]];
  /** Less than this comes of rounding and of margins. */
  const SLACK_PX = 4;
  const wait = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
  const { claim, claims, css, ancestors } = kit;

  /** The boxes that have an edge of their own, and more in them than fits. */
  const overfull = () =>
    [...document.body.querySelectorAll('*')].filter((each) => {
      const { scrollHeight, clientHeight, scrollWidth, clientWidth } = each;
      if (Math.max(scrollHeight - clientHeight, scrollWidth - clientWidth) <= SLACK_PX)
        return false;
      const { overflow, borderBottomWidth, backgroundColor } = css(each);
      const isDrawn = borderBottomWidth !== '0px' || backgroundColor !== 'rgba(0, 0, 0, 0)';
      return /hidden|clip/.test(overflow) || (overflow === 'visible' && isDrawn);
    });

  const make = () => {
    const [width, full] = [document.documentElement.scrollWidth, overfull()];
    const observer = new MutationObserver(() => {});
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    observer.observe(document, everything);
    edit(kit);
    const touched = observer
      .takeRecords()
      .flatMap(({ type, target, addedNodes }) => (type === 'childList' ? [...addedNodes] : target));
    observer.disconnect();
    const texts = touched.map((node) => node.nodeValue);
    const lasts = (node: Node, at: number) => node.isConnected && node.nodeValue === texts[at];
    claim(() => touched.every(lasts), "the page's own script undid it");
    if (!isHarmless) return;

    const isAsWide = document.documentElement.scrollWidth <= width + SLACK_PX;
    claim(() => isAsWide, 'it made the page wider');
    // What floats reaches out of its box on purpose, as does what the edit itself made to.
    const around = touched.flatMap((node) =>
      node instanceof Element && css(node).position !== 'absolute' ? ancestors(node) : [],
    );
    const burst = overfull().filter((each) => !full.includes(each) && around.includes(each));
    claim(() => burst.length === 0, 'it overfilled a box of fixed size');
  };

  addEventListener('load', async () => {
    await wait(EDIT_MS);
    try {
      make();
    } catch {
      // The page has nothing to make this edit on.
      return;
    }
    for (const ms of WAITS_MS) await wait(ms);
    const [, flaw = ''] = claims.find(([holds]) => !holds()) ?? [];
    await fetch(`/edit-made?${new URLSearchParams({ flaw })}`);
  });
}
