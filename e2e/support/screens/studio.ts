import { chromium } from 'playwright-core';
import sharp from 'sharp';
import type { Signals } from '../../../src/shared/signals.ts';
import { readText } from '../../../src/main/imaging/worker/ocr/index.ts';
import { findProgram } from '../../../src/main/system/programs.ts';
import type { Screen } from '../../../src/main/judge/types.ts';
import { type Device, type Dressing, onDevice } from './devices.ts';

export type Studio = Awaited<ReturnType<typeof openStudio>>;

/** Takes pictures of HTML as a device would show it. */
export async function openStudio() {
  const browser = await chromium.launch({
    executablePath: await findProgram('browser'),
    args: ['--disable-lcd-text', '--font-render-hinting=none', '--force-color-profile=srgb'],
  });
  const pages = new Map<Device, ReturnType<typeof browser.newPage>>();
  async function shoot(body: string, device: Device, dressing: Dressing = {}): Promise<Buffer> {
    const { width, height, scale } = device;
    if (!pages.has(device)) {
      pages.set(device, browser.newPage({ viewport: { width, height }, deviceScaleFactor: scale }));
    }
    const page = await pages.get(device)!;
    await page.setContent(onDevice(body, device, dressing));
    return page.screenshot({ timeout: 0 });
  }
  return {
    browser,
    shoot,
    screen: async (...scene: Parameters<typeof shoot>) => screenOf(await shoot(...scene)),
    close: () => browser.close(),
  };
}

/** A picture as the judge gets it, with real OCR. `reads` counts how often that was asked for. */
export async function screenOf(image: Buffer, signals: Signals = {}) {
  const { format } = await sharp(image).metadata();
  const { data, info } = await sharp(image)
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const pixels = { data, width: info.width, height: info.height };
  const screen: Screen & { reads: number } = {
    pixels,
    signals,
    lossy: format === 'jpeg',
    reads: 0,
    read(box) {
      screen.reads++;
      return readText(pixels, box);
    },
  };
  return screen;
}

/** The picture after a trip through a chat app: smaller, and a JPEG. */
export async function degrade(image: Buffer, scale = 0.5): Promise<Buffer> {
  const { width } = await sharp(image).metadata();
  return sharp(image)
    .resize(Math.round(width * scale))
    .jpeg({ quality: 75 })
    .toBuffer();
}
