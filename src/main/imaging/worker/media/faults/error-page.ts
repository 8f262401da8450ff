import sharp from 'sharp';
import { isGrey, isNear } from '../../../../judge/colour.ts';
import { inspect } from '../../../../judge/health/index.ts';
import { backgroundOf, colourShare } from '../../../../judge/samples.ts';
import type { Pixels, Screen } from '../../../../judge/types.ts';
import { readText } from '../../ocr/index.ts';

/** No screen is smaller. */
const SMALLEST = { width: 320, height: 240 };
/** Small print stays legible at this width, and a longer page has its error at the top. */
const LARGEST = { width: 1920, height: 4000 };
/** An app or a page has this share in one colour. A photograph has not, and is not looked at. */
const FLAT = 0.3;
/** A server's own page is a few lines on bare paper, and only reading it can tell. */
const BARE = { paper: 0.85, grey: 0.97 };

/** What the judge says of a picture that is a screenshot of an error. `preview` is a small copy. */
export async function findErrorInScreenshot(
  bytes: Buffer,
  preview: Pixels,
): Promise<string | undefined> {
  if (preview.width < SMALLEST.width || preview.height < SMALLEST.height) return undefined;
  const paper = colourShare(preview, isNear(backgroundOf(preview), 10));
  if (paper < FLAT) return undefined;

  const { data, info } = await sharp(bytes, { autoOrient: true })
    .resize({ ...LARGEST, fit: 'inside', withoutEnlargement: true })
    .flatten({ background: '#fff' })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw({ depth: 'uchar' })
    .toBuffer({ resolveWithObject: true });
  const pixels = { data, width: info.width, height: info.height };
  const screen: Screen = { pixels, signals: {}, lossy: true, read: (box) => readText(pixels, box) };
  const thorough = paper >= BARE.paper && colourShare(preview, isGrey) >= BARE.grey;
  const { problem } = await inspect(screen, { thorough });
  return problem?.verdict === 'ERROR_SCREEN' ? (problem.error_text ?? '') : undefined;
}
