import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import sharp, { type Sharp } from 'sharp';
import { afterAll } from 'vitest';
import type { Snapshot } from '../main/imaging/snapshot.ts';

/** A folder that goes when the test file ends, and a way to put pictures in it. */
export function scratch() {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'glance-imaging-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const place = (name = `${randomUUID()}.png`) => path.join(folder, name);
  const save = async (image: Sharp | Buffer, name?: string): Promise<Snapshot> => {
    const file = place(name);
    await writeFile(file, Buffer.isBuffer(image) ? image : await image.toBuffer());
    return { frame: { id: randomUUID(), path: file }, signals: {} };
  };
  return { place, save };
}

/** A checkout screen with real text, 400 by 500 points unless told otherwise. */
export function checkout({
  total = '42.00',
  button = true,
  scale = 2,
  width = 400,
  height = 500,
  nudge = 0,
} = {}): Sharp {
  const order = `<rect x="24" y="300" width="220" height="48" rx="10" fill="#d92d20"/>
    <text x="84" y="330" fill="#fff" font-weight="bold">Place order</text>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width * scale}" height="${height * scale}"
    viewBox="0 0 ${width} ${height}" font-family="Liberation Sans, Arial" font-size="17">
    <rect width="100%" height="100%" fill="#fff"/><g transform="translate(${nudge / scale})">
    <text x="24" y="110" font-size="30" fill="#1d4ed8">Checkout</text>
    <text x="24" y="170" fill="#666">Wireless headphones</text>
    <text x="24" y="240">Total ${total}</text>${button ? order : ''}</g></svg>`;
  return sharp(Buffer.from(svg)).png();
}
