import { plain, withAdvice } from '../../../shared/text.ts';
import type { Imaging } from '../../imaging/client.ts';
import type { Evidence, Gathering } from '../evidence.ts';
import { checkExtension } from '../file/extension.ts';
import { signatureOf } from '../file/signature.ts';
import { Samples } from '../picture/samples.ts';
import { Refusal, tooLarge } from '../refusal.ts';
import { damageWarnings } from '../warnings/file.ts';
import { reviewSvg } from './review-svg.ts';
import { gatherStreams } from './streams.ts';
import { adviceOn } from './svg.ts';

/** These are read into memory whole. */
const MAX_MEGABYTES: Record<string, number> = { image: 256, svg: 32, pdf: 256 };

/** Decodes a file into `evidence`. Throws a `Refusal` for one that cannot be measured. */
export async function gather(evidence: Evidence, gathering: Gathering): Promise<void> {
  const { path, bytes } = evidence.version;
  if (bytes === 0)
    throw new Refusal(path, 'is empty', { code: 'empty_file', text: 'the file is empty' });
  const signature = (evidence.signature = await signatureOf(evidence.version));
  if (!signature) {
    const what = `is not ${evidence.kind === 'document' ? 'a PDF' : 'an image, video or sound'}`;
    throw new Refusal(path, what, { code: 'not_media', text: `the content ${what}` });
  }
  const { format, isImage } = signature;
  if (isImage) checkExtension(path, format === 'svg' ? 'an SVG' : 'a bitmap image');
  const limit = MAX_MEGABYTES[format];
  if (limit && bytes > limit * 1e6) throw new Refusal(path, `is over the limit of ${limit} MB`);
  if (format === 'pdf') return gatherPages(evidence, gathering.imaging);
  if (format === 'image' || format === 'svg')
    await gatherImage(evidence, gathering, format === 'svg');
  else await gatherStreams(evidence, gathering, format);
  const decoded = (evidence.samples?.count ?? 0) + (evidence.track?.blocks ?? 0) > 0;
  // A video whose packets are all there, and of which no one complained, has frames.
  if (
    evidence.samples?.count === 0 &&
    !evidence.brokenContainer &&
    evidence.damagedAt.length === 0
  ) {
    throw new Refusal(path, 'was not measured: ffmpeg gave no output');
  }
  // ffmpeg makes a frame of half a GIF, but its figures would not be the picture's.
  const brokenStill = evidence.kind === 'still' && damageWarnings(evidence).length > 0;
  evidence.state = (decoded && !brokenStill) || evidence.spriteSheet ? 'complete' : 'undecodable';
}

async function gatherPages(evidence: Evidence, imaging: Imaging) {
  const { path } = evidence.version;
  checkExtension(path, 'a PDF');
  evidence.kind = 'document';
  const reading = await imaging.call('readPdf', { path });
  if (reading.outcome === 'locked') throw new Refusal(path, 'needs a password');
  const pages = reading.outcome === 'read' && reading.count > 0 ? reading : undefined;
  Object.assign(evidence, { pages, size: pages?.size, state: pages ? 'complete' : 'undecodable' });
}

async function gatherImage(evidence: Evidence, gathering: Gathering, isSvg: boolean) {
  const { path } = evidence.version;
  const reading = await gathering.imaging.call('readImage', { path, isSvg });
  evidence.kind = 'still';
  if (reading.outcome === 'undecodable') return;
  if (reading.outcome === 'too_large') throw tooLarge(path, reading.size);
  if (reading.outcome === 'bad_xml') {
    const what = `is not well-formed XML, so no browser draws it: line ${reading.line}: ${plain(reading.why, 120)}`;
    const advice = adviceOn(reading.why);
    const warning = { code: 'undecodable', text: `the SVG ${what}`, advice };
    throw new Refusal(path, withAdvice({ text: what, advice }), warning);
  }

  const seen = isSvg ? await reviewSvg(evidence, reading, gathering) : reading;
  if (evidence.spriteSheet) return;
  const samples = new Samples(seen.frames.length);
  seen.frames.forEach((frame, slot) => samples.add(slot, frame));
  if (seen.duration_s) evidence.kind = 'video';
  const { size, enlarged, duration_s: picture_s, ends: grabbed = [], faults = [] } = seen;
  Object.assign(evidence, { samples, size, enlarged, picture_s, grabbed });
  if (!evidence.playerShowsMore) evidence.faults.push(...faults);
}
