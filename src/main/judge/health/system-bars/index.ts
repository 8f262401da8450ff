import type { Box } from '../../../../shared/signals.ts';
import type { Platform } from '../../../../shared/verdicts.ts';
import { perFrame } from '../../per-frame.ts';
import type { Pixels, Screen } from '../../types.ts';
import { appleDevice, type AppleDevice } from './apple-devices.ts';
import { findButtonBar } from './button-bar.ts';
import { edgeOf, type Side } from './edge.ts';
import { findHandle, findHandleOverContent } from './handle.ts';
import { lacksStatusIcons, statusBarHeight } from './status-bar.ts';

/** The share of the height that is taken for the status bar where nothing better is known. */
const STATUS_BAR_GUESS = 0.07;
/** The short sides of Android phones' screens, in pixels. */
const ANDROID_WIDTHS = [720, 1080, 1220, 1260, 1280, 1344, 1440];
/** Smaller than this, a picture is no screenshot of a device. */
const SMALLEST_SCREEN = 100;

/** The status bar, navigation bar and home indicator: the parts of a frame that the system draws. */
export function systemBars({ pixels, signals }: Screen, platform?: Platform): Box[] {
  if (platform === 'web' || signals.page) return [];
  const insets = signals.device?.bars;
  if (!insets) return barsByLook(pixels, platform);
  return (Object.entries(insets) as [Side, number][]).flatMap(([side, depth]) => {
    if (depth <= 0) return [];
    // Apps draw behind the gesture area, so only its handle belongs to the system.
    const pill = side === 'bottom' ? bottomHandle(pixels) : undefined;
    return [pill ?? strip(pixels, side, depth)];
  });
}

const barsByLook = perFrame((pixels, platform: Platform | undefined): Box[] => {
  const { width, height } = pixels;
  const short = Math.min(width, height);
  const apple = platform === 'android' ? undefined : appleDevice(pixels);
  // A halved size could be any picture's, so it needs a status bar to back it.
  const halved = apple && apple.scale < 2 && !platform;
  if (apple && (!halved || statusBarHeight(edgeOf(pixels, 'top')))) return appleBars(pixels, apple);
  const guess = Math.round(height * STATUS_BAR_GUESS);
  if (short < SMALLEST_SCREEN) return platform && guess ? [strip(pixels, 'top', guess)] : [];

  const upright = height > width;
  const elongation = Math.max(width, height) / short;
  // 1920x1080 is a desktop until something says otherwise; 2400x1080 is a phone on its side.
  const phoneShaped = elongation >= (upright ? 1.5 : 2) && elongation <= 2.5;
  if (!platform && !phoneShaped) return [];
  const status = statusBarHeight(edgeOf(pixels, 'top'));
  const navigation = navigationBar(pixels, platform);
  const phoneSized = ANDROID_WIDTHS.includes(short);
  const looksLikeDevice = upright ? phoneSized || status || navigation : phoneSized && navigation;
  if (!platform && !looksLikeDevice) return [];

  // An iPhone on its side hides its status bar, and so does a game or a video on any phone.
  const sideways = !upright && elongation > 1.7;
  const hidden = sideways && (platform === 'ios' || lacksStatusIcons(edgeOf(pixels, 'top')));
  const top = hidden ? [] : [strip(pixels, 'top', status ?? guess)];
  return navigation ? [...top, navigation] : top;
});

function navigationBar(pixels: Pixels, platform?: Platform): Box | undefined {
  const pill = bottomHandle(pixels);
  if (pill || platform === 'ios') return pill;
  // The buttons stay at the foot of the phone when it turns.
  const sides = pixels.width > pixels.height ? (['right', 'left'] as const) : [];
  return ['bottom' as const, ...sides]
    .map((side) => findButtonBar(edgeOf(pixels, side)))
    .find(Boolean);
}

function bottomHandle(pixels: Pixels): Box | undefined {
  const edge = edgeOf(pixels, 'bottom');
  return findHandle(edge) ?? findHandleOverContent(edge);
}

function appleBars(pixels: Pixels, device: AppleDevice): Box[] {
  const { scale, statusBar, homeIndicator, tablet } = device;
  const upright = pixels.height > pixels.width;
  const top = tablet || upright ? [strip(pixels, 'top', statusBar * scale)] : [];
  if (!homeIndicator) return top;
  // The simulator can hand over a landscape app sideways, in an upright frame.
  const sideways = upright && !tablet && !findHandle(edgeOf(pixels, 'bottom'));
  const turned =
    sideways && (findHandle(edgeOf(pixels, 'left')) ?? findHandle(edgeOf(pixels, 'right')));
  if (turned) return [turned];
  // The indicator fades in and out, so its place is masked whether or not it shows.
  const reach = (tablet ? 175 : upright ? 80 : 125) * scale;
  const along = { start: pixels.width / 2 - reach, end: pixels.width / 2 + reach };
  return [...top, edgeOf(pixels, 'bottom').box(along, { start: 6 * scale, end: 15 * scale })];
}

function strip(pixels: Pixels, side: Side, depth: number): Box {
  const edge = edgeOf(pixels, side);
  return edge.box({ start: 0, end: edge.length }, { start: 0, end: Math.min(depth, edge.short) });
}
