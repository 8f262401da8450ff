import type { MeasuredScreen } from '../measured.ts';
import { errorScreen, type Problem } from '../problem.ts';
import type { ErrorKind } from './kind.ts';
import { EXPO_LOGBOX, NATIVE } from './native.ts';
import { OVERLAYS } from './overlays.ts';
import { PAGES } from './pages.ts';
import type { ScreenText } from './screen-text.ts';

/** In order: the first that is confirmed names the screen. */
const ERROR_KINDS: ErrorKind[] = [...NATIVE, ...OVERLAYS, EXPO_LOGBOX, ...PAGES];

/** The kinds of error that a screen could show. */
export const kindsOn = ({ native, signals }: Pick<MeasuredScreen, 'native' | 'signals'>) =>
  ERROR_KINDS.filter(
    ({ nativeOnly, picturesOnly }) => (native || !nativeOnly) && !(picturesOnly && signals.page),
  );

/** The error, if the text confirms this kind. Colour alone never does: a brand can have any. */
export function confirmError(
  kind: ErrorKind,
  text: ScreenText,
  cued: boolean,
): Problem | undefined {
  const start = kind.confirm(text, cued);
  if (start === undefined) return undefined;
  return errorScreen(kind.says, text.message(start, kind.until), text.from(start));
}
