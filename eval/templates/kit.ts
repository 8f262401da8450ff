// The helpers that every seeded edit is given, to find elements and to change them.

export type Kit = ReturnType<typeof kitFor>;
export type Edit = (kit: Kit) => unknown;

/** Chooses what an edit is made on, by a seed. Runs in the page, and shares no code with the judge. */
export function kitFor(seed: number) {
  /** What must hold when the picture is taken, and what to say of the edit if it does not. */
  const claims: Array<[holds: () => boolean, otherwise: string]> = [];
  let state = ((seed * 2_654_435_761) % 2_147_483_646) + 1;
  const oneOf = <Item>(items: Item[]): Item => {
    if (items.length === 0) throw new Error('The page has nothing to make this edit on.');
    state = (state * 48_271) % 2_147_483_647;
    return items[Math.floor((state / 2_147_483_647) * items.length)];
  };
  const box = (element: Element) => element.getBoundingClientRect();
  const css = (element: Element) => getComputedStyle(element);
  const ancestors = (element: Element): Element[] =>
    element.parentElement ? [element.parentElement, ...ancestors(element.parentElement)] : [];

  /** Whether a click would reach it at that share of its width, once it is scrolled to. */
  const isOnTop = (element: Element, share = 0.5): boolean => {
    const home = scrollY;
    if (box(element).bottom > innerHeight) {
      const { top, height } = box(element);
      scrollBy({ top: top + (height - innerHeight) / 2, behavior: 'instant' });
    }
    const { left, top, width, height } = box(element);
    const hit = document.elementFromPoint(left + width * share, top + height / 2);
    scrollTo({ top: home, behavior: 'instant' });
    return !hit || element.contains(hit);
  };
  /** It is whole on the page, and on top. */
  const shows = (element: Element): boolean => {
    const { left, top, right, bottom, width, height } = box(element);
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
    if (width < 20 || height < 10 || left < 0 || top < 0 || right > innerWidth) return false;
    const isCut = ancestors(element).some((outer) => {
      const edge = box(outer);
      const clips = css(outer).overflow !== 'visible' && !outer.matches('html, body');
      return clips && (right > edge.right + 1 || bottom > edge.bottom + 1 || left < edge.left - 1);
    });
    return !isCut && isOnTop(element);
  };
  const all = (selector: string) =>
    [...document.querySelectorAll<HTMLElement>(selector)].filter(shows);
  const words = (element: Element) =>
    [...element.childNodes].filter(
      (node): node is Text => node instanceof Text && /\w{3}/.test(node.data),
    );
  const ink = (element: Element) => {
    const range = document.createRange();
    range.selectNodeContents(words(element)[0]);
    return range.getBoundingClientRect();
  };
  const texts = (selector = 'body *') =>
    [...document.querySelectorAll<HTMLElement>(selector)].filter(
      (each) => words(each).length > 0 && !each.matches('textarea, option, code') && shows(each),
    );
  const isPinned = (element: Element) =>
    [element, ...ancestors(element)].some((each) =>
      /fixed|absolute|sticky/.test(css(each).position),
    );
  const isBlock = (element: Element) => css(element).display === 'block' && !isPinned(element);
  const fill = (element: Element) => /^rgb\(/.test(css(element).backgroundColor);
  const set = (element: HTMLElement, styles: Record<string, string>) => {
    for (const [name, value] of Object.entries(styles)) {
      element.style.setProperty(name, value, 'important');
    }
    return element;
  };
  const make = (html: string) => {
    const template = document.createElement('template');
    template.innerHTML = html;
    return template.content.firstElementChild as HTMLElement;
  };
  const blocks = () => texts().filter(isBlock);
  /** A block of text in the page's main column, with room around it. */
  const roomy = () =>
    oneOf(
      blocks().filter(
        (each) =>
          box(each).width >= 240 &&
          css(each.parentElement!).display === 'block' &&
          !each.closest('a, button, td, nav, aside, header'),
      ),
    );

  const claim = (holds: () => boolean, otherwise: string) => void claims.push([holds, otherwise]);

  return {
    claims,
    claim,
    ancestors,
    oneOf,
    box,
    css,
    all,
    words,
    ink,
    texts,
    blocks,
    roomy,
    set,
    make,
    text: () => oneOf(texts()),
    button: () => oneOf(texts('button, .btn, [class*=button]').filter(fill)),
    /** A box with a fill and a few lines in it. */
    card: () =>
      oneOf(
        all('div, section, article').filter((each) => {
          const { width, height } = box(each);
          const framed = css(each).borderLeftWidth !== '0px' || css(each).boxShadow !== 'none';
          const fits = width > 150 && height > 70 && height < 700;
          return framed && fits && fill(each) && !isPinned(each) && each.innerText.length > 20;
        }),
      ),
    /** The colour behind an element, if it is a plain one. */
    ground(element: Element): string | undefined {
      const painted = [element, ...ancestors(element)].find(
        (each) =>
          css(each).backgroundColor !== 'rgba(0, 0, 0, 0)' || css(each).backgroundImage !== 'none',
      );
      if (!painted) return 'rgb(255, 255, 255)';
      return fill(painted) && css(painted).backgroundImage === 'none'
        ? css(painted).backgroundColor
        : undefined;
    },
    /** Adds markup to the page's main column. */
    insert(html: string) {
      const block = roomy();
      // The block's margin may be what keeps it clear of a sidebar.
      const added = set(make(html), { clear: 'both', 'margin-left': css(block).marginLeft });
      block.after(added);
      const isClear = [0.05, 0.5].every((share) => isOnTop(added, share));
      claim(() => isClear, 'what it added lies under something else');
      return added;
    },
    /** Lays markup over the page, at a place in the window. */
    float(html: string, left: number, top: number) {
      const place = { left: `${left + scrollX}px`, top: `${top + scrollY}px`, 'z-index': '9999' };
      const floating = set(make(html), { position: 'absolute', ...place });
      return document.documentElement.appendChild(floating);
    },
  };
}
