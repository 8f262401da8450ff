import type { Size } from '../../shared/check.ts';
import { GlanceError } from '../../shared/errors.ts';
import type { MediaWarning } from '../../shared/measurement.ts';
import { plain } from '../../shared/text.ts';
import { MAX_PIXELS } from '../imaging/media.ts';

/** A file that cannot be measured. With a `warning`, that is itself news to the agent who made it. */
export class Refusal extends GlanceError {
  readonly warning?: MediaWarning;

  constructor(path: string, why: string, warning?: MediaWarning) {
    super(`${plain(path)} ${why}.`);
    this.warning = warning;
  }
}

export const tooLarge = (path: string, { width, height }: Size): Refusal =>
  new Refusal(path, `is ${width}x${height}, over the limit of ${MAX_PIXELS / 1e6} megapixels`);
