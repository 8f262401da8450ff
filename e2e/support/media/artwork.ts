// Pictures like those that agents make, as SVG.
const svg = (width: number, height: number, body: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif">${body}</svg>`;

const fill = (colour: string) => `<rect width="100%" height="100%" fill="${colour}"/>`;

const times = (count: number, part: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => part(index)).join('');

export const solid = (colour: string, side = 400) => svg(side, side, fill(colour));

export const card = (title: string, paper = '#000', ink = '#fff', size = 32) =>
  svg(
    640,
    360,
    '<linearGradient id="dusk" x2="1" y2="1"><stop stop-color="#1e1b4b"/><stop offset="1" stop-color="#f472b6"/></linearGradient>' +
      `${fill(paper)}<text x="320" y="190" font-size="${size}" fill="${ink}" text-anchor="middle">${title}</text>`,
  );

export const chart = (paper = '#fff', ink = '#1f77b4') =>
  svg(
    1600,
    1000,
    `${fill(paper)}<path d="M160 80V880H1520" fill="none" stroke="#888"/>` +
      `<path d="M160 700${times(60, (x) => `L${180 + x * 22} ${500 + 250 * Math.sin(x / 6)}`)}" fill="none" stroke="${ink}" stroke-width="1.5"/>`,
  );

export const lineDrawing = svg(
  2400,
  1800,
  `${fill('#fff')}<path d="M600 1400V800L1200 300 1800 800V1400ZM1050 1400V1000H1350V1400" fill="none" stroke="#555"/>`,
);

export const logo = (ink: string) =>
  svg(512, 512, `<circle cx="256" cy="256" r="90" fill="none" stroke="${ink}" stroke-width="8"/>`);

export const speck = svg(
  640,
  360,
  `${fill('#406080')}<rect x="300" y="170" width="8" height="8"/>`,
);

/** A 1080p frame with only these shapes on it. */
export const sparse = (paper: string, shapes: string) => svg(1920, 1080, fill(paper) + shapes);

export const words = (text: string, ink: string, size: number, x = 860, y = 540) =>
  `<text x="${x}" y="${y}" font-size="${size}" fill="${ink}">${text}</text>`;

export const dot = (ink: string, radius: number, x = 960, y = 540) =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${ink}"/>`;

export const nothing = svg(300, 300, '');

/** An editor with this many lines typed. */
export const editor = (lines: number, paper: string, ink: string, height = 360) =>
  svg(
    640,
    height,
    fill(paper) +
      times(
        lines,
        (line) =>
          `<text x="${16 + (line % 3) * 18}" y="${24 + line * 20}" font-size="14" fill="${ink}">${'const total = sum(items);'.repeat(1 + (line % 2))}</text>`,
      ),
  );
