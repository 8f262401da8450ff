import type { ErrorScreen } from './kind.ts';
import { EXPO_LOGBOX, NATIVE } from './native.ts';
import { OVERLAYS } from './overlays.ts';
import { PAGES } from './pages.ts';

/** In order: the first that is confirmed names the screen. */
export const ERROR_SCREENS: ErrorScreen[] = [...NATIVE, ...OVERLAYS, EXPO_LOGBOX, ...PAGES];
