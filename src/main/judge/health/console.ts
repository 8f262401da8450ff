// The errors that a page logs or throws, and which of them are new.
import type { PageSignals } from '../../../shared/signals.ts';
import { quote } from '../../../shared/text.ts';

const QUOTED_CHARACTERS = 200;
const MAX_WARNINGS = 3;

/** Sentences for the errors that the console did not have before. */
export function consoleWarnings(page?: PageSignals, before?: PageSignals): string[] {
  const errors = page ? newErrors(page, before) : [];
  const lead = before ? 'The console has a new error' : 'The console has an error';
  return errors
    .slice(0, MAX_WARNINGS)
    .map((error) => `${lead}: ${quote(error, QUOTED_CHARACTERS)}.`);
}

/** The logged errors that `before` lacked, each once. */
export function newErrors(page: PageSignals, before?: PageSignals): string[] {
  // A logged message often has a time or a request's number in it.
  const keyOf = (message: string) => errorKey(message).replace(/\b[\da-f-]{8,}\b|\d+/gi, '');
  const known = new Set(before?.consoleErrors?.map(keyOf));
  return [...Map.groupBy(page.consoleErrors ?? [], keyOf)]
    .filter(([key]) => !known.has(key))
    .map(([, [first]]) => first!);
}

/** Whether an exception is only a dev tool's report of something in the page's console. */
export const isLogged = (exception: string, { consoleErrors = [] }: PageSignals): boolean =>
  consoleErrors.some((each) => exception.endsWith(`: ${each}`));

/** An error stays the same one when a reload shifts its line numbers or its cache-busting URL. */
export const errorKey = (message: string): string =>
  message.split(/\n\s+at /, 1)[0]!.replace(/\?[tv]=\w+|:\d+:\d+/g, '');
