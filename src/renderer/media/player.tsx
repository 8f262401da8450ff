import { useState } from 'react';
import { entryUrl } from '../../shared/desktop.ts';
import type { MediaEntry } from '../../shared/history.ts';
import { useCommand } from '../app/use-command.ts';
import { Callout } from '../ui/callout.tsx';
import { Animation } from './animation.tsx';

export type Playback = ReturnType<typeof usePlayback>;

/** The place in the clip, which the player, the timeline and the sheet share. It needs no player. */
export function usePlayback() {
  const [player, attach] = useState<HTMLMediaElement | null>(null);
  const [at, setAt] = useState(0);
  const [held, setHeld] = useState(false);
  return {
    at,
    /** Whether an animated image, which has no player, stands at `at` or loops. */
    held,
    seek(seconds: number) {
      setAt(seconds);
      setHeld(true);
      if (player) Object.assign(player, { currentTime: seconds });
    },
    toggle: () => {
      if (!player) setHeld(!held);
      // Rejects if it is paused again at once, or cannot be played, which the player reports itself.
      else if (player.paused) player.play().catch(() => {});
      else player.pause();
    },
    playerProps: { ref: attach, onTimeUpdate: () => player && setAt(player.currentTime) },
  };
}

const ANIMATED_IMAGE = /\.(gif|webp)$/i;

export function Player({ entry, playback }: { entry: MediaEntry; playback: Playback }) {
  const { kind, path } = entry.measurement;
  const [failed, setFailed] = useState(false);
  useCommand('play', playback.toggle);

  const source = { src: entryUrl(entry.id, 'source'), onError: () => setFailed(true) };
  if (failed)
    return (
      <Callout tone="plain">
        This file does not play in a browser engine, so not here either.
      </Callout>
    );
  if (ANIMATED_IMAGE.test(path))
    return <Animation entry={entry} playback={playback} source={source} />;
  const Media = kind === 'sound' ? 'audio' : 'video';
  return (
    <Media
      className="player"
      aria-label="Player"
      controls
      controlsList="nodownload nofullscreen noremoteplayback"
      {...source}
      {...playback.playerProps}
    />
  );
}
