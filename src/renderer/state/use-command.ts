import { useEffect, useEffectEvent } from 'react';
import { useHotkeys } from 'react-hotkeys-hook';
import { COMMANDS, type Command } from '../../shared/commands.ts';
import { bridge } from './api.ts';

const TEXT_FIELDS = 'input:not([type=range]), textarea, select';
const OVERLAYS = '[role=dialog], [role=alertdialog], [role=menu]';

const SCROLLS = /^(Page(Up|Down)|Home|End)$/;

/** What each of these chords types on a US keyboard, after which they are named. */
const SIGNS: Record<string, string> = {
  slash: '/',
  'shift+slash': '?',
  equal: '=',
  'shift+equal': '+',
  add: '+',
  minus: '-',
  subtract: '-',
  bracketleft: '[',
  bracketright: ']',
};

/** Runs `run` when the command's keys are pressed or its menu item is chosen. */
export function useCommand(
  command: Command,
  run: (key?: KeyboardEvent) => void,
  enabled = true,
): void {
  const { keys } = COMMANDS[command];
  // Letters and signs follow the keyboard's layout. Digits, which some layouts shift, go by place.
  const letters = keys.filter((chord) => /(^|\+)[a-z]$/.test(chord));
  const signs = [...new Set(keys.flatMap((chord) => SIGNS[chord] ?? []))];
  const others = keys.filter((chord) => !letters.includes(chord) && !SIGNS[chord]);
  const options = (chords: string[]) => ({
    enabled: enabled && chords.length > 0,
    useKey: chords !== others,
    preventDefault: true,
    enableOnFormTags: true,
    ignoreEventWhen: belongsToFocus,
  });
  useHotkeys(letters, (event) => run(event), options(letters));
  useHotkeys(others, (event) => run(event), options(others));
  useHotkeys(signs, (event) => run(event), {
    ...options(signs),
    // A sign counts whether or not it takes Shift to type, and "+" is a key here, not a joiner.
    ignoreModifiers: true,
    splitKey: '&',
    ignoreEventWhen: (event) => event.ctrlKey || event.metaKey || belongsToFocus(event),
  });

  const runFromMenu = useEffectEvent(() => enabled && run());
  useEffect(
    () =>
      bridge.subscribe((event) => {
        if (event.type === 'command' && event.command === command) runFromMenu();
      }),
    [command],
  );
}

/** Whether the focused element has its own use for this key, so that no command gets it. */
function belongsToFocus(event: KeyboardEvent): boolean {
  const within = (selector: string) =>
    event.target instanceof Element && event.target.closest(selector) !== null;
  if (event.defaultPrevented || within(OVERLAYS)) return true;
  if (event.metaKey || event.ctrlKey) return false;
  if (event.key === ' ')
    return within(`${TEXT_FIELDS}, button:not(.row, [data-seeks]), video, audio`);
  if (SCROLLS.test(event.key) && within('pre, .prompt, .sections:focus, .page')) return true;
  return within(
    event.key.startsWith('Arrow') || SCROLLS.test(event.key)
      ? `${TEXT_FIELDS}, input, video, audio`
      : TEXT_FIELDS,
  );
}
