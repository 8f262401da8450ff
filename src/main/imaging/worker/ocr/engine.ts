import { createRequire } from 'node:module';
import path from 'node:path';
import type { Worker as Thread } from 'node:worker_threads';
import type Tesseract from 'tesseract.js';
import { GlanceError, messageOf } from '../../../../shared/errors.ts';
import type { Ink } from './ink.ts';

/** WebAssembly never gives memory back, so an engine that nobody needs is ended. */
const IDLE_MS = 5 * 60_000;

type Engine = Tesseract.Worker & { worker: Thread };

let engine: Promise<Engine> | undefined;
let idle: NodeJS.Timeout | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Tesseract's lines for black text on white: one `block` of it, or `scattered` over a screen. */
export function recognise(image: Ink, layout: 'block' | 'scattered'): Promise<Tesseract.Line[]> {
  const job = queue.then(() => run(image, layout));
  queue = job.catch(() => undefined);
  return job;
}

async function run({ data, width, height }: Ink, layout: 'block' | 'scattered') {
  clearTimeout(idle);
  try {
    const { PSM } = (await import('tesseract.js')).default;
    const tesseract = await (engine ??= start());
    tesseract.worker.ref();
    await tesseract.setParameters({
      tessedit_pageseg_mode: layout === 'block' ? PSM.SINGLE_BLOCK : PSM.SPARSE_TEXT,
    });
    const greymap = Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), data]);
    const result = await tesseract.recognize(greymap, {}, { text: false, blocks: true });
    tesseract.worker.unref();
    idle = setTimeout(stop, IDLE_MS).unref();
    return (result.data.blocks ?? []).flatMap((block) => block.paragraphs).flatMap((p) => p.lines);
  } catch (error) {
    stop();
    throw new GlanceError(`Text could not be read from the screen (${messageOf(error)}).`);
  }
}

async function start(): Promise<Engine> {
  const { createWorker, OEM } = (await import('tesseract.js')).default;
  const models = path.dirname(createRequire(import.meta.url).resolve('@tesseract.js-data/eng'));
  const tesseract = await new Promise<Tesseract.Worker>((resolve, reject) => {
    createWorker('eng', OEM.LSTM_ONLY, {
      // Without these two it downloads the model and writes a copy to the working directory.
      langPath: path.join(models, '4.0.0_best_int'),
      cacheMethod: 'none',
      // A model that does not load is told only here: the promise stays pending.
      errorHandler: reject,
    }).then(resolve, reject);
  });
  await tesseract.setParameters({
    // The text is always dark on light, so a second, inverted try is wasted time.
    tessedit_do_invert: '0',
    user_defined_dpi: '200',
    debug_file: '/dev/null',
  });
  return tesseract as Engine;
}

function stop(): void {
  engine?.then((tesseract) => tesseract.terminate()).catch(() => undefined);
  engine = undefined;
}
