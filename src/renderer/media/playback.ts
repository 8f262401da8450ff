import { useEffect, useState } from 'react';
import type { Measurement, Span } from '../../shared/measurement.ts';

export type Playback = ReturnType<typeof usePlayback>;

/** About two frames. A smaller lag is not seen, and mending it would make the follower stutter. */
const MOST_LAG_S = 0.08;

/**
 * The place in the clip, which the player, the timeline and the sheet share. It needs no player.
 * A second render follows the first, silently.
 */
export function usePlayback() {
  const [player, attach] = useState<HTMLMediaElement | null>(null);
  const [follower, attachFollower] = useState<HTMLMediaElement | null>(null);
  const [at, setAt] = useState(0);
  const [held, setHeld] = useState(false);
  useEffect(
    () => (player && follower ? keepInStep(player, follower) : undefined),
    [player, follower],
  );
  useEffect(() => () => release(player), [player]);
  useEffect(() => () => release(follower), [follower]);

  return {
    at,
    /** Whether an animated image, which has no player, stands at `at` or loops. */
    held,
    seek(seconds: number) {
      setAt(seconds);
      setHeld(true);
      if (player) Object.assign(player, { currentTime: seconds });
    },
    /** Stops where it is, and says where that is. */
    hold(): number {
      player?.pause();
      setHeld(true);
      if (player) setAt(player.currentTime);
      return player?.currentTime ?? at;
    },
    toggle: () => {
      if (!player) setHeld(!held);
      else if (player.paused) play(player);
      else player.pause();
    },
    playerProps: { ref: attach, onTimeUpdate: () => player && setAt(player.currentTime) },
    followerProps: { ref: attachFollower, muted: true },
  };
}

/** Where to go to see a span: a little way in, as its very start may still show the frame before. */
export const placeIn = ({ start_s, end_s }: Span, { kind, frame_rate }: Measurement): number =>
  kind === 'video' ? start_s + Math.min((end_s - start_s) / 2, 1.5 / (frame_rate || 30)) : start_s;

// Rejects if it is paused again at once, or cannot be played, which the player reports itself.
const play = (media: HTMLMediaElement) => void media.play().catch(() => {});

/** A player that has left the page would go on reading its file until it was collected. */
function release(media: HTMLMediaElement | null): void {
  if (!media || media.isConnected) return;
  media.removeAttribute('src');
  media.load();
}

function keepInStep(player: HTMLMediaElement, follower: HTMLMediaElement): () => void {
  const listening = new AbortController();
  function align() {
    const to = Math.min(player.currentTime, follower.duration || Infinity);
    const lag = Math.abs(follower.currentTime - to);
    if (player.paused ? lag > 0 : lag > MOST_LAG_S && !follower.seeking) follower.currentTime = to;
    follower.playbackRate = player.playbackRate;
    // Told to play at its end, the shorter one would start again.
    if (player.paused || to >= follower.duration) follower.pause();
    else if (follower.paused) play(follower);
  }
  for (const name of ['play', 'pause', 'seeking', 'timeupdate', 'ratechange']) {
    player.addEventListener(name, align, { signal: listening.signal });
  }
  align();
  return () => listening.abort();
}
