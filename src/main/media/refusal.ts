import { GlanceError } from '../../shared/errors.ts';
import type { MediaWarning } from '../../shared/measurement.ts';
import { plain } from '../../shared/text.ts';

/** A file that cannot be measured. With a `warning`, that is itself news to the agent who made it. */
export class Refusal extends GlanceError {
  readonly warning?: MediaWarning;

  constructor(path: string, why: string, warning?: MediaWarning) {
    super(`${plain(path)} ${why}.`);
    this.warning = warning;
  }
}
