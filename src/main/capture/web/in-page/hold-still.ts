/**
 * Takes time out of the picture: hides the caret, ends or rewinds animations, and waits for fonts
 * and images. Returns how to set the page going again. Runs in the page, so it can use nothing
 * outside itself.
 */
export async function holdStill({ own }: { own: boolean }): Promise<() => void> {
  const ASSET_PATIENCE_MS = 1500;
  const undo: Array<() => void> = [];

  const roots: Array<Document | ShadowRoot> = [document];
  for (const root of roots) {
    for (const { shadowRoot } of root.querySelectorAll('*')) if (shadowRoot) roots.push(shadowRoot);
  }
  const all = <Name extends 'img' | 'video'>(name: Name) =>
    roots.flatMap((root) => [...root.querySelectorAll(name)]);

  // A lazy image far down the page would otherwise be a gap, in some shots only.
  const images = own ? all('img').filter((image) => !image.complete) : [];
  for (const image of images) image.loading = 'eager';
  await Promise.race([
    Promise.allSettled([document.fonts.ready, ...images.map((image) => image.decode())]),
    new Promise((resolve) => setTimeout(resolve, ASSET_PATIENCE_MS)),
  ]);

  for (const root of roots) {
    const field = root.activeElement;
    if (field instanceof HTMLElement && field.matches(':read-write')) {
      // Unlike a style, an animation leaves the DOM alone and passes any content security policy.
      const hidden = field.animate({ caretColor: 'transparent' }, { fill: 'forwards' });
      undo.push(() => hidden.cancel());
    }
    for (const animation of root.getAnimations()) {
      if (animation.playState !== 'running' || animation.timeline !== document.timeline) continue;
      if (animation.effect?.getComputedTiming().endTime !== Infinity) {
        if (animation.playbackRate !== 0) animation.finish();
        continue;
      }
      animation.pause();
      animation.currentTime = 0;
      undo.push(() => animation.play());
    }
  }

  if (own) {
    for (const video of all('video').filter(({ paused }) => !paused)) {
      video.pause();
      video.currentTime = 0;
    }
    for (const svg of roots.flatMap((root) => [...root.querySelectorAll('svg')])) {
      if (!svg.querySelector('animate, animateTransform, animateMotion')) continue;
      svg.pauseAnimations();
      svg.setCurrentTime(0);
    }
  }
  return () => undo.forEach((step) => step());
}
