// Screens of real devices, with system bars drawn to their measurements. Lengths are in points.
import type { Platform } from '../../../src/shared/verdicts.ts';

export interface Device {
  platform: Platform;
  width: number;
  height: number;
  scale: number;
  /** The status bar's height, and where the app's safe area starts. */
  status: number;
  safeTop: number;
  navigation?: 'indicator' | 'gesture' | 'buttons' | 'side buttons';
  island?: true;
}

const device = (
  platform: Platform,
  [width, height, scale]: [number, number, number],
  status: number,
  rest: Partial<Device> = {},
): Device => ({ platform, width, height, scale, status, safeTop: status, ...rest });

const navigation = 'indicator';

export const DEVICES = {
  island: device('ios', [402, 874, 3], 54, { safeTop: 62, navigation, island: true }),
  notch: device('ios', [390, 844, 3], 47, { navigation }),
  homeButton: device('ios', [375, 667, 2], 20),
  iPhoneLandscape: device('ios', [874, 402, 3], 0, { navigation }),
  iPad: device('ios', [820, 1180, 2], 24, { navigation }),
  iPadLandscape: device('ios', [1180, 820, 2], 24, { navigation }),
  androidGesture: device('android', [432, 960, 2.5], 48, { navigation: 'gesture' }),
  androidButtons: device('android', [360, 640, 3], 24, { navigation: 'buttons' }),
  androidLandscape: device('android', [960, 432, 2.5], 24, { navigation: 'side buttons' }),
  androidTablet: device('android', [1280, 800, 2], 24, { navigation: 'gesture' }),
  desktop: device('web', [1280, 800, 1], 0),
  retina: device('web', [1024, 700, 2], 0),
  narrowWeb: device('web', [390, 844, 2], 0),
};

export interface Dressing {
  clock?: string;
  /** The app is dark, so the system draws in white. */
  dark?: boolean;
}

/** A whole page: `body`, which can use `--top` and `--bottom` for the safe area, under the bars. */
export function onDevice(body: string, on: Device, { clock = '9:41', dark }: Dressing): string {
  const bottom = { indicator: 34, gesture: 24, buttons: 48, 'side buttons': 0, none: 0 };
  return `<!doctype html><meta charset="utf-8"><style>
    * { box-sizing: border-box; margin: 0 }
    :root { --top: ${on.safeTop}px; --bottom: ${bottom[on.navigation ?? 'none']}px }
    html, body { height: 100%; overflow: hidden }
    body { font: 16px 'Liberation Sans', Arial, sans-serif; background: ${dark ? '#000' : '#fff'} }
    pre, code, .mono { font-family: 'Liberation Mono', Menlo, monospace; white-space: pre-wrap }
    .system { position: fixed; z-index: 99; display: flex; align-items: center; color: ${dark ? '#fff' : '#000'} }
  </style>${body}${on.status ? statusBar(on, clock) : ''}${navigationBar(on)}`;
}

function statusBar({ status, island }: Device, clock: string): string {
  const roomy = status > 24;
  const signal = [4, 6, 9, 12].map(
    (h, i) => `<rect x="${i * 5}" y="${12 - h}" width="3" height="${h}" rx="1"/>`,
  );
  return `<div class="system" style="inset: 0 0 auto; height: ${status}px; justify-content: space-between;
      padding: ${island ? 10 : 0}px ${roomy ? 30 : 10}px 0 ${roomy ? 52 : 10}px; font-weight: bold; font-size: ${roomy ? 17 : 13}px">
    ${clock}
    <svg width="76" height="13" fill="currentColor">${signal.join('')}
      <path d="M33 12 25 4a11.5 11.5 0 0 1 16 0z"/>
      <rect x="48.5" y=".5" width="24" height="12" rx="4" fill="none" stroke="currentColor" opacity=".4"/>
      <rect x="50" y="2" width="21" height="9" rx="2.5"/><rect x="74" y="4" width="1.5" height="5" rx="1"/>
    </svg></div>
    ${island ? '<div class="system" style="top: 14px; left: calc(50% - 63px); width: 126px; height: 37px; border-radius: 19px; background: #000"></div>' : ''}`;
}

function navigationBar({ navigation, width }: Device): string {
  const pill = (w: number, h: number, bottom: number) =>
    `<div class="system" style="bottom: ${bottom}px; left: calc(50% - ${w / 2}px); width: ${w}px; height: ${h}px; border-radius: 3px; background: currentColor"></div>`;
  const glyphs = [
    '<path d="M14 1v14L2 8z"/>',
    '<circle cx="8" cy="8" r="8"/>',
    '<path d="M1 1h14v14H1z"/>',
  ]
    .map((glyph) => `<svg width="16" height="16" fill="#ddd">${glyph}</svg>`)
    .join('');
  const buttons = (place: string) =>
    `<div class="system" style="${place}; background: #000; justify-content: center; gap: 80px">${glyphs}</div>`;
  if (navigation === 'indicator') return pill(width > 1000 ? 315 : width > 500 ? 230 : 144, 5, 8);
  if (navigation === 'gesture') return pill(width > 500 ? 220 : 108, 4, 10);
  if (navigation === 'buttons') return buttons('inset: auto 0 0; height: 48px');
  return navigation ? buttons('inset: 0 0 0 auto; width: 48px; flex-direction: column') : '';
}
