// Many apps have a dark theme that only their own switch turns on. They keep the choice in storage.

/** The key under which the choice is kept. A key that says "dark" holds a boolean. */
const CHOICE = /(?:theme|colou?r.?(?:mode|scheme)|(dark)(?:.?mode)?)$/i;

/** In a dark window, answers the page as if its visitor had once chosen dark. */
export function watchStoredTheme(isDark: () => boolean): void {
  Storage.prototype.getItem = new Proxy(Reflect.get(Storage.prototype, 'getItem'), {
    apply(getItem, storage, [key]: [unknown]) {
      const value = getItem.call(storage, key as string);
      const choice = CHOICE.exec(String(key));
      if (!choice || window.__glanceTour) return value;
      window.__glanceStoredTheme = true;
      if (!isDark()) return value;
      return value?.replace(/^("?)light\1$/, '$1dark$1') ?? (choice[1] ? 'true' : 'dark');
    },
  });
  if (!isDark()) return;
  // Whether the page keeps its choice as JSON cannot be known before it parses the answer.
  JSON.parse = new Proxy(JSON.parse, {
    apply: (parse, self, values: unknown[]): unknown =>
      values[0] === 'dark' ? 'dark' : Reflect.apply(parse, self, values),
  });
}
