import type { WindowResponse } from '../../shared/desktop.ts';

/** An entry with all that is known of it. */
export type Details = WindowResponse<'history.get'>;

/** A name and its value. One with no value is left out. */
export type Fact = [string, string | false | null | undefined];
