interface CommandInfo {
  label: string;
  /** `mod` is Command on macOS and Control elsewhere. The first is the one shown. */
  keys: readonly [string, ...string[]];
}

const command = (label: string, ...keys: [string, ...string[]]): CommandInfo => ({ label, keys });

/** What the keyboard and the menus can do, in the groups of the list of shortcuts. */
export const COMMAND_GROUPS = {
  History: {
    inbox: command('Needs you', 'i'),
    all: command('All history', 'h'),
    older: command('Next in the list', 'j', 'down'),
    newer: command('Previous in the list', 'k', 'up'),
    search: command('Search', 'slash', 'mod+f'),
    follow: command('Follow latest', 'l'),
    foldList: command('Show or hide the list', 'bracketleft'),
    foldDetails: command('Show or hide the details', 'bracketright'),
    back: command('Back, or cancel', 'escape'),
  },
  Turn: {
    approve: command('Approve, and go to the next', 'a', 'shift+a'),
    undo: command('Undo', 'z'),
    unread: command('Mark as unread', 'u'),
    openTurn: command("Show the turn's result", 't'),
    reply: command('Write to the agent', 'r'),
    draw: command('Draw a box', 'd'),
    mark: command('Comment on this change or moment', 'b'),
    compareWith: command('Compare with another…', 'c'),
    swap: command('Swap before and after', 'x'),
    pin: command('Pin or unpin', 'p'),
    copy: command('Copy image', 'mod+shift+c'),
    reveal: command('Show in folder', 'mod+shift+o'),
    export: command('Export…', 'mod+e'),
    delete: command('Delete…', 'backspace', 'delete'),
  },
  Picture: {
    slider: command('Slider', '1'),
    sideBySide: command('Side by side', '2'),
    difference: command('Difference', '3'),
    onion: command('Onion skin', '4'),
    blink: command('Blink', '5'),
    after: command('After only', '6'),
    slideLeft: command('Slide left, or previous page', 'left'),
    slideRight: command('Slide right, or next page', 'right'),
    nextChange: command('Next change', 'n'),
    previousChange: command('Previous change', 'shift+n'),
    nextView: command('Next view', 'v'),
    previousView: command('Previous view', 'shift+v'),
    code: command('Show more or less of the diff', 'g'),
    outlines: command('Outline changes', 'o'),
    zoomIn: command('Zoom in', 'equal', 'shift+equal', 'add'),
    zoomOut: command('Zoom out', 'minus', 'subtract'),
    fit: command('Zoom to fit', 'f'),
    actualSize: command('Actual size', '0'),
    pan: command('Pan', 'shift+down', 'shift+up', 'shift+left', 'shift+right'),
    pageDown: command('Down a page', 'pagedown'),
    pageUp: command('Up a page', 'pageup'),
    top: command('To the top', 'home'),
    bottom: command('To the bottom', 'end'),
    play: command('Play or pause', 'space'),
  },
  Glance: {
    baseline: command('Take a baseline', 'mod+b'),
    check: command('Check now', 'mod+k'),
    open: command('Compare or measure files…', 'mod+o'),
    doctor: command('Doctor', 'mod+d'),
    demo: command('Play the demo', 'mod+shift+d'),
    ignored: command('All that is ignored', 'shift+i'),
    settings: command('Settings', 'mod+comma'),
    shortcuts: command('Keyboard shortcuts', 'shift+slash', 'mod+slash'),
  },
};

export const COMMANDS = {
  ...COMMAND_GROUPS.History,
  ...COMMAND_GROUPS.Turn,
  ...COMMAND_GROUPS.Picture,
  ...COMMAND_GROUPS.Glance,
};

export type Command = keyof typeof COMMANDS;
