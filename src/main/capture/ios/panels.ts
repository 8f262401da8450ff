// A foldable has two panels and lights one. Unless told which, simctl shoots the inner one, and on
// a closed phone gives a black picture with no complaint.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { pngSize } from '../png.ts';
import { callTool } from '../tool.ts';

/** It answers in about 0.2 s. */
const ASK_LIMIT_MS = 3000;
/** An Xcode from before foldables refuses every time. */
const RETRY_MS = 60_000;
/**
 * Even the fastest compression packs one colour into 0.02 bytes a pixel. A sparse screen that also
 * falls under this costs only the question.
 */
const FLAT_BYTES_PER_PIXEL = 0.05;
const PNG_HEADER_BYTES = 24;

const Display = z.object({
  name: z.string(),
  backlightState: z.string().optional(),
  type: z.record(z.string(), z.unknown()).optional(),
});
const Answer = z.object({ result: z.object({ displays: z.array(Display) }) });

/** Which panel of one simulator to shoot. */
export class Panels {
  readonly #udid: string;
  #lit?: string;
  #askAfter = 0;

  constructor(udid: string) {
    this.#udid = udid;
  }

  /** For `simctl io screenshot`. */
  get flags(): string[] {
    return this.#lit ? [`--display=${this.#lit}`] : [];
  }

  /** Whether `png` shows a dark panel, and `flags` now name the lit one. It writes into `folder`. */
  async switchedAfter(png: Buffer, folder: string, signal: AbortSignal): Promise<boolean> {
    if (Date.now() < this.#askAfter || !mayBeFlat(png)) return false;
    const panels = await this.#list(path.join(folder, 'displays.json'), signal).catch(() => {
      if (!signal.aborted) this.#askAfter = Date.now() + RETRY_MS;
    });
    if (!panels) return false;
    if (panels.length < 2) this.#askAfter = Infinity;
    const lit = panels.filter(({ backlightState = 'off' }) => backlightState !== 'off');
    if (panels.length < 2 || lit.length !== 1 || lit[0]?.name === this.#lit) return false;
    this.#lit = lit[0]?.name;
    return true;
  }

  async #list(file: string, signal: AbortSignal): Promise<Array<z.infer<typeof Display>>> {
    const args = ['devicectl', 'device', 'info', 'displays', '--device', this.#udid];
    await callTool('xcrun', [...args, '--quiet', '--json-output', file], signal, ASK_LIMIT_MS);
    const { displays } = Answer.parse(JSON.parse(await readFile(file, 'utf8'))).result;
    // CarPlay and an external screen are listed too.
    return displays.filter(({ type }) => !type || 'integrated' in type);
  }
}

function mayBeFlat(png: Buffer): boolean {
  if (png.length <= PNG_HEADER_BYTES) return false;
  const { width, height } = pngSize(png);
  return png.length < width * height * FLAT_BYTES_PER_PIXEL;
}
