// Which of the errors on a page after a click are the edit's doing.
import type { Click } from '../../shared/controls.ts';
import type { PageSignals } from '../../shared/signals.ts';
import { isLogged } from '../judge/health/console.ts';
import { wordsIn } from '../tracing/edited-code.ts';
import type { TracedEdits } from '../tracing/edits.ts';

/** The last part of each name that a message quotes. */
const QUOTED_NAME = /(?<=[`'".])\w+(?=[`'"])/g;

/** `was` is the same click before the edit. `hasThrown` says that an earlier check blamed the control. */
export async function ownErrorsOf(
  { turnLines }: Pick<TracedEdits, 'turnLines'>,
  page: PageSignals,
  was?: Pick<Click, 'thrown'>,
  hasThrown = false,
): Promise<string[]> {
  // One that threw before the edit is not the edit's doing, whatever it says now.
  if (was?.thrown.length) return [];
  if (was ?? hasThrown) return page.exceptions;
  // A new control may only lead to old code that logs an error, which a dev tool shows as if it were thrown.
  const written = wordsIn([...(await turnLines).values()].map(({ added }) => added).join());
  const namesEdit = (error: string) => error.match(QUOTED_NAME)?.some((name) => written.has(name));
  return page.exceptions.filter((each) => !isLogged(each, page) || namesEdit(each));
}
