import type { DEVICES } from '../../e2e/support/screens/devices.ts';

type DeviceName = keyof typeof DEVICES;

export interface Example {
  name: string;
  body: string;
  /** The first is judged exact, and then all in turn as a small JPEG and exact. */
  on: DeviceName[];
  dark?: boolean;
  /** What the reason must say. An example without it is no error screen. */
  says?: RegExp;
}

export const IOS: DeviceName[] = ['notch', 'homeButton', 'iPad'];
export const ANDROID: DeviceName[] = ['androidButtons', 'androidGesture', 'androidTablet'];
export const PHONES: DeviceName[] = ['homeButton', 'androidGesture', 'iPhoneLandscape'];
export const WEB: DeviceName[] = ['desktop', 'narrowWeb'];
export const MIXED: DeviceName[] = ['desktop', 'androidButtons'];

export const example = (name: string, body: string, on: DeviceName[], says?: RegExp): Example => ({
  name,
  body,
  on,
  says,
});
export const dark = (light: Example): Example => ({ ...light, dark: true });
