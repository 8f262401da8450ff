import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { type Browser, type CDPSession, chromium, type Page } from 'playwright-core';
import sharp from 'sharp';
import type { Signals } from '../../../src/shared/signals.ts';
import { readText } from '../../../src/main/imaging/worker/ocr/index.ts';
import { findProgram } from '../../../src/main/system/programs.ts';
import type { Screen } from '../../../src/main/judge/types.ts';
import { type Device, type Dressing, onDevice } from './devices.ts';

const CACHE = path.resolve(import.meta.dirname, '../../../.cache/screens');
const SWITCHES = [
  '--disable-gpu',
  '--disable-lcd-text',
  '--font-render-hinting=none',
  '--force-color-profile=srgb',
];

/** Takes pictures of HTML as a device would show it. Each is drawn once, and then kept on disk. */
export async function openStudio() {
  const executablePath = (await findProgram('browser'))!;
  const { mtimeMs: installed } = await fs.stat(executablePath);
  let launched: Promise<Browser> | undefined;
  let tab: Promise<{ page: Page; session: CDPSession }> | undefined;
  const browser = () => (launched ??= chromium.launch({ executablePath, args: SWITCHES }));

  async function openTab() {
    const page = await (await browser()).newPage({ viewport: null });
    return { page, session: await page.context().newCDPSession(page) };
  }

  async function draw(html: string, { width, height, scale }: Device): Promise<Buffer> {
    const { page, session } = await (tab ??= openTab());
    const metrics = { width, height, deviceScaleFactor: scale, mobile: false };
    await session.send('Emulation.setDeviceMetricsOverride', metrics);
    await page.setContent(html);
    // A new tab that has yet to draw a frame may refuse a screenshot.
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const { data } = await session.send('Page.captureScreenshot', { optimizeForSpeed: true });
    return Buffer.from(data, 'base64');
  }

  async function shoot(body: string, device: Device, dressing: Dressing = {}): Promise<Buffer> {
    const html = onDevice(body, device, dressing);
    const key = hash('sha1', JSON.stringify([html, device, SWITCHES, installed]));
    const file = path.join(CACHE, `${key}.png`);
    if (existsSync(file)) return fs.readFile(file);
    const png = await draw(html, device);
    await fs.mkdir(CACHE, { recursive: true });
    // Another test file may be reading the same picture.
    await fs.writeFile(`${file}.${process.pid}`, png);
    await fs.rename(`${file}.${process.pid}`, file);
    return png;
  }

  return {
    browser,
    shoot,
    screen: async (...drawing: Parameters<typeof shoot>) => screenOf(await shoot(...drawing)),
    close: async () => (await launched)?.close(),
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
