import { hash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import type { Layout, Region, Size } from '../../../../shared/check.ts';
import type { Platform } from '../../../../shared/verdicts.ts';
import { toBox } from '../../../judge/boxes.ts';
import { screensMatch } from '../../../judge/compare.ts';
import {
  findFlicker as findFlickerIn,
  findMotion as findMotionIn,
} from '../../../judge/flicker.ts';
import { measureScreen } from '../../../judge/health/measured.ts';
import { judge } from '../../../judge/index.ts';
import { type ElementAt, findElementAt } from '../../../judge/page/anchor.ts';
import type { Ignored, Judgement, JudgeOptions } from '../../../judge/types.ts';
import { mapStrings, withoutSecrets } from '../../../system/secrets.ts';
import type { Cover, Frame, Snapshot } from '../../snapshot.ts';
import { chooseViews } from './compose/choose.ts';
import { drawCompareImage } from './compose/index.ts';
import { toShownView } from './compose/shown-view.ts';
import { drawThumbnail } from './compose/thumbnail.ts';
import { findCovers, withCovers } from './covers.ts';
import { imageOf, loadFrame, loadScreen } from './frames.ts';

const PREVIEW_SIDE = 480;

/** Decodes a frame ahead of its use, or says what is wrong with its file. */
export async function openFrame({ frame }: { frame: Frame }): Promise<Size> {
  return sizeOf((await loadFrame(frame)).pixels);
}

/** Whether judging `b` against `a` would find nothing new. */
export async function framesMatch(request: {
  a: Snapshot;
  b: Snapshot;
  platform?: Platform;
  ignore: Ignored[];
}): Promise<boolean> {
  const [a, b] = await Promise.all([loadScreen(request.a, request.b.frame), loadScreen(request.b)]);
  return screensMatch(a, b, request);
}

/** A phone frame's size, and a hash of all but its status bar, whose clock moves on. */
export async function digestScreen(request: { snapshot: Snapshot; platform: Platform }) {
  const { pixels, top } = measureScreen(await loadScreen(request.snapshot), request.platform);
  const digest = hash('sha1', pixels.data.subarray(top * pixels.width * 4));
  return { digest, size: sizeOf(pixels) };
}

interface Burst {
  looks: Snapshot[];
  platform?: Platform;
}

export const findFlicker = async ({ looks, platform }: Burst): Promise<Region[]> =>
  findFlickerIn(await Promise.all(looks.map((look) => loadScreen(look))), platform);

export const findMotion = async ({ looks, platform }: Burst): Promise<Region[]> =>
  findMotionIn(await Promise.all(looks.map((look) => loadScreen(look))), platform);

export async function judgeFrames(request: {
  before?: Snapshot;
  after: Snapshot;
  options: JudgeOptions;
}): Promise<Judgement & { before_size: Size | null; after_size: Size }> {
  const [before, after] = await loadPair(request);
  const judgement = await judge(before, after, request.options);
  return {
    // Lines that OCR read apart, such as a name and its value, may be a secret together.
    ...(after.signals.page ? judgement : mapStrings(judgement, withoutSecrets)),
    before_size: before ? sizeOf(before.pixels) : null,
    after_size: sizeOf(after.pixels),
  };
}

/** Writes a check's compare image to `out`, and a small picture of it to `thumbnail`. */
export async function composeViews(request: {
  /** The view that decided the check comes first. `label` is like "/cart at 390 px, dark". */
  views: Array<{ label: string; before?: Snapshot; after: Snapshot; judgement: Judgement }>;
  verdict: Judgement['verdict'];
  reason: string;
  out: string;
  thumbnail: string;
}): Promise<Layout> {
  const { views, verdict, reason } = request;
  const shown = await Promise.all(
    chooseViews(views).map(async (view) => {
      const [before, after] = await loadPair(view);
      return toShownView({ ...view, before, after });
    }),
  );
  const lookedAt = views.map(({ after }) => after.signals);
  const warnings = views[0]!.judgement.warnings.map(({ text }) => text);
  const [{ png, layout }, thumbnail] = await Promise.all([
    drawCompareImage(shown, lookedAt, { verdict, reason, warnings }),
    drawThumbnail(shown[0]!),
  ]);
  await Promise.all([writeFile(request.out, png), writeFile(request.thumbnail, thumbnail)]);
  return layout;
}

/** The element under a box that was drawn on a frame. Null for a snapshot without a tree. */
export async function elementAt(request: {
  snapshot: Snapshot;
  region: Region;
}): Promise<ElementAt | null> {
  const { tree, pixels } = await loadScreen(request.snapshot);
  return (tree && findElementAt(tree, pixels, toBox(request.region, pixels))) ?? null;
}

/** Finds the secrets that a frame shows. If it has any, writes it to `out` with bars over them. */
export async function coverSecrets(request: {
  snapshot: Snapshot;
  moving: Region[];
  out: string;
}): Promise<Cover[]> {
  const { snapshot, moving, out } = request;
  const screen = await loadScreen(snapshot);
  const covers = await findCovers(screen, moving);
  if (covers.length > 0)
    await imageOf(withCovers(screen.pixels, covers)).removeAlpha().png().toFile(out);
  return covers;
}

/** Writes the frame as an ordinary PNG. */
export async function savePng({ frame, out }: { frame: Frame; out: string }): Promise<void> {
  const { pixels, isPlainPng } = await loadFrame(frame);
  // Not copyFile, which would carry over the permissions of a file that the user named.
  const png = isPlainPng ? readFile(frame.path) : imageOf(pixels).removeAlpha().png().toBuffer();
  await writeFile(out, await png);
}

/** The frame as a small data URL. */
export async function previewFrame({ frame }: { frame: Frame }): Promise<string> {
  const png = await imageOf((await loadFrame(frame)).pixels)
    .resize(PREVIEW_SIDE, PREVIEW_SIDE, { fit: 'inside', withoutEnlargement: true })
    .removeAlpha()
    .png()
    .toBuffer();
  return `data:image/png;base64,${png.toString('base64')}`;
}

const loadPair = ({ before, after }: { before?: Snapshot; after: Snapshot }) =>
  Promise.all([before && loadScreen(before, after.frame), loadScreen(after)]);

const sizeOf = ({ width, height }: Size): Size => ({ width, height });
