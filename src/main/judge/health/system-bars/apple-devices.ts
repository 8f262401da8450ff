import type { Size } from '../../../../shared/check.ts';

export interface AppleDevice {
  /** Pixels to a point. */
  scale: number;
  /** In points, when upright. */
  statusBar: number;
  homeIndicator: boolean;
  tablet: boolean;
}

const phone = (scale: number, statusBar: number): AppleDevice => ({
  scale,
  statusBar,
  homeIndicator: statusBar > 20,
  tablet: false,
});
const tablet = (statusBar: number): AppleDevice => ({ ...phone(2, statusBar), tablet: true });

/** Screenshot sizes, short side first. */
const DEVICES: [AppleDevice, string[]][] = [
  [phone(2, 20), ['640x1136', '750x1334']],
  [phone(3, 20), ['1242x2208']],
  [phone(2, 44), ['828x1792']],
  [phone(3, 44), ['1125x2436', '1242x2688']],
  [phone(3, 47), ['1170x2532', '1284x2778']],
  [phone(3, 54), ['1179x2556', '1178x2556', '1290x2796', '1206x2622', '1320x2868', '1260x2736']],
  [tablet(20), ['1536x2048', '1620x2160', '1668x2224']],
  [tablet(24), ['1488x2266', '1640x2360', '1668x2388', '1668x2420', '2048x2732', '2064x2752']],
];

/** The iPhone or iPad whose screenshots have this size, either way up, in full or halved. */
export function appleDevice({ width, height }: Size): AppleDevice | undefined {
  for (const shrunk of [1, 2]) {
    const size = `${Math.min(width, height) * shrunk}x${Math.max(width, height) * shrunk}`;
    const device = DEVICES.find(([, sizes]) => sizes.includes(size))?.[0];
    // Sizes in points, such as 390x844 and 1024x768, are browser viewports as often as not.
    if (device && shrunk < device.scale) return { ...device, scale: device.scale / shrunk };
  }
  return undefined;
}
