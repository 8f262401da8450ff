// Draws the PNGs in resources/: `node scripts/icons.ts`.
import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import sharp from 'sharp';

const folder = path.join(import.meta.dirname, '..', 'resources');
const logo = readFileSync(path.join(folder, 'icon.svg'), 'utf8');

// macOS draws a tray icon from its alpha alone, so each sign is a hole in its shape.
const TRAY = {
  idle: {
    colour: '#8b87ff',
    shape: '<path d="M0 16C4 9 9 5 16 5s12 4 16 11c-4 7-9 11-16 11S4 23 0 16z"/>',
    hole: '<circle cx="16" cy="16" r="5"/>',
  },
  pass: {
    colour: '#2fae66',
    shape: '<circle cx="16" cy="16" r="14"/>',
    hole: '<path d="m9.5 16.5 4.5 4.5 8.5-9.5"/>',
  },
  fail: {
    colour: '#ee4b58',
    shape: '<path d="M10 2h12l8 8v12l-8 8H10l-8-8V10z"/>',
    hole: '<path d="m11 11 10 10m0-10L11 21"/>',
  },
};

const draw = (svg: string, size: number, name: string) =>
  sharp(Buffer.from(svg), { density: 144 }).resize(size).png().toFile(path.join(folder, name));

// An app icon on macOS leaves a margin around its tile.
await draw(logo.replace(/viewBox="[^"]+"/, 'viewBox="0 0 1024 1024"'), 1024, 'icon.png');
await draw(logo, 256, 'window-icon.png');

mkdirSync(path.join(folder, 'tray'), { recursive: true });
for (const [state, { colour, shape, hole }] of Object.entries(TRAY)) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
    <mask id="sign">
      <g fill="#fff">${shape}</g>
      <g fill="none" stroke="#000" stroke-width="3.5" stroke-linecap="round" stroke-linejoin="round">${hole}</g>
    </mask>
    <rect width="32" height="32" fill="${colour}" mask="url(#sign)"/>
  </svg>`;
  await draw(svg, 16, `tray/${state}.png`);
  await draw(svg, 32, `tray/${state}@2x.png`);
}
