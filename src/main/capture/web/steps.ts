import { GlanceError } from '../../../shared/errors.ts';

/** A step found nothing to act on. The message lists what the page offers. */
export class StepFailed extends GlanceError {}
