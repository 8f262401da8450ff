import { useEffect, useEffectEvent } from 'react';
import { useHotkeys } from 'react-hotkeys-hook';
import { COMMANDS, type Command } from '../../shared/commands.ts';
import { bridge } from './api.ts';

const TEXT_FIELDS = 'input:not([type=range]), textarea, select';
const OVERLAYS = '[role=dialog], [role=alertdialog], [role=menu]';

/** Runs `run` when the command's keys are pressed or its menu item is chosen. */
export function useCommand(
  command: Command,
  run: (key?: KeyboardEvent) => void,
  enabled = true,
): void {
  const { keys } = COMMANDS[command];
  // Letters follow the keyboard's layout. Digits and signs, which some layouts shift, go by place.
  const letters = keys.filter((chord) => /(^|\+)[a-z]$/.test(chord));
  const others = keys.filter((chord) => !letters.includes(chord));
  const options = (chords: string[]) => ({
    enabled: enabled && chords.length > 0,
    useKey: chords === letters,
    preventDefault: true,
    enableOnFormTags: true,
    ignoreEventWhen: belongsToFocus,
  });
  useHotkeys(letters, (event) => run(event), options(letters));
  useHotkeys(others, (event) => run(event), options(others));

  const runFromMenu = useEffectEvent(() => enabled && run());
  useEffect(
    () =>
      bridge.subscribe((event) => {
        if (event.type === 'command' && event.command === command) runFromMenu();
      }),
    [command],
  );
}

function belongsToFocus(event: KeyboardEvent): boolean {
  const within = (selector: string) =>
    event.target instanceof Element && event.target.closest(selector) !== null;
  if (event.defaultPrevented || within(OVERLAYS)) return true;
  if (event.metaKey || event.ctrlKey) return false;
  if (event.key === ' ') return within(`${TEXT_FIELDS}, button:not(.row), video, audio`);
  return within(
    event.key.startsWith('Arrow') ? `${TEXT_FIELDS}, input, video, audio` : TEXT_FIELDS,
  );
}
