import sharp from 'sharp';

/** A PNG of one colour. */
export const plainPng = (background: string, width = 360, height = 780): Promise<Buffer> =>
  sharp({ create: { width, height, channels: 4, background } })
    .png()
    .toBuffer();

/** The colour of one pixel of a PNG, as `#rrggbb`. */
export async function colourAt(png: Buffer, left: number, top: number): Promise<string> {
  const pixel = await sharp(png).extract({ left, top, width: 1, height: 1 }).raw().toBuffer();
  return `#${pixel.toString('hex', 0, 3)}`;
}

export const sizeOf = (png: Buffer) => ({
  width: png.readUInt32BE(16),
  height: png.readUInt32BE(20),
});
