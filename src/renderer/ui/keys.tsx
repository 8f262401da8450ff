const mac = navigator.userAgent.includes('Macintosh');

const NAMES: Record<string, string> = {
  mod: mac ? '⌘' : 'Ctrl',
  shift: mac ? '⇧' : 'Shift',
  enter: mac ? '↩' : 'Enter',
  backspace: mac ? '⌫' : 'Backspace',
  escape: 'Esc',
  space: 'Space',
  up: '↑',
  down: '↓',
  left: '←',
  right: '→',
  pagedown: 'PgDn',
  pageup: 'PgUp',
  home: 'Home',
  end: 'End',
  bracketleft: '[',
  bracketright: ']',
  slash: '/',
  comma: ',',
  equal: '+',
  minus: '−',
};

/** A chord such as `mod+k`, as this platform's keys. */
export function Keys({ keys }: { keys: string }) {
  const parts = keys === 'shift+slash' ? ['?'] : keys.split('+');
  return (
    <span className="keys">
      {parts.map((key) => (
        <kbd key={key}>{NAMES[key] ?? key.toUpperCase()}</kbd>
      ))}
    </span>
  );
}
