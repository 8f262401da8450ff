const undo: Array<() => void> = [];

/**
 * Takes time out of the picture: hides the caret, ends or rewinds animations, and waits for fonts
 * and images.
 */
export async function holdStill({ own }: { own: boolean }): Promise<void> {
  const ASSET_PATIENCE_MS = 1500;

  const roots: Array<Document | ShadowRoot> = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll('*')) {
      const inner = element.shadowRoot ?? (element as HTMLIFrameElement).contentDocument;
      if (inner) roots.push(inner);
    }
  }
  const all = <Found extends Element>(selector: string) =>
    own ? roots.flatMap((root) => [...root.querySelectorAll<Found>(selector)]) : [];

  // A lazy image that no scrolling reached would otherwise be a gap.
  const images = all<HTMLImageElement>('img').filter((it) => !it.complete && it.checkVisibility());
  for (const image of images) image.loading = 'eager';
  const rewinds = all<HTMLVideoElement>('video')
    .filter(({ paused, autoplay, srcObject }) => !srcObject && (!paused || autoplay))
    .map((video) => {
      video.pause();
      video.currentTime = 0;
      if (video.networkState !== video.NETWORK_LOADING && !video.seeking) return undefined;
      const event = video.seeking ? 'seeked' : 'loadeddata';
      if (event === 'loadeddata' && video.readyState >= video.HAVE_CURRENT_DATA) return undefined;
      return new Promise((resolve) => video.addEventListener(event, resolve));
    });
  await Promise.race([
    Promise.allSettled([document.fonts.ready, ...images.map((it) => it.decode()), ...rewinds]),
    new Promise((end) => (window.__glanceClock?.real ?? window).setTimeout(end, ASSET_PATIENCE_MS)),
  ]);

  for (const root of roots) {
    const field = root.activeElement;
    if (field?.matches(':read-write')) {
      // Unlike a style, an animation leaves the DOM alone and passes any content security policy.
      const hidden = field.animate({ caretColor: 'transparent' }, { fill: 'forwards' });
      undo.push(() => hidden.cancel());
    }
    const { timeline } = root.ownerDocument ?? root;
    for (const animation of root.getAnimations()) {
      if (animation.playState !== 'running' || animation.timeline !== timeline) continue;
      if (animation.effect?.getComputedTiming().endTime !== Infinity) {
        if (animation.playbackRate !== 0) animation.finish();
        continue;
      }
      animation.pause();
      animation.currentTime = 0;
      undo.push(() => animation.play());
    }
  }

  for (const svg of all<SVGSVGElement>('svg:has(animate, animateTransform, animateMotion)')) {
    svg.pauseAnimations();
    svg.setCurrentTime(0);
  }
}

/** Sets the page going again. */
export function letGo(): void {
  for (const step of undo.splice(0)) step();
}
