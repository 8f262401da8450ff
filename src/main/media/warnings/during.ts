import type { MediaWarning, Span } from '../../../shared/measurement.ts';
import { timestamp } from '../../imaging/media.ts';

/** A warning about one stretch, which it names. */
export const during = (code: string, what: string, span: Span): MediaWarning => ({
  code,
  text: `${what} from ${timestamp(span.start_s)} to ${timestamp(span.end_s)}`,
  span,
});
