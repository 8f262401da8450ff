/** Has `note` hear of each call of a method, if `holder` has one of that name. */
export function onCall(
  holder: object | undefined,
  name: string,
  note: (...values: unknown[]) => unknown,
): void {
  const method: unknown = holder && Reflect.get(holder, name);
  if (typeof method !== 'function') return;
  const apply = (target: typeof method, self: unknown, values: unknown[]): unknown => {
    note(...values);
    return Reflect.apply(target, self, values);
  };
  Reflect.set(holder!, name, new Proxy(method, { apply }));
}
