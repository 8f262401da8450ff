// Reads the `Flutter.Error` events of a running app.
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import type { AppError } from '../../../shared/signals.ts';
import { attempt } from '../../system/attempt.ts';
import { pathBelow } from '../../system/paths.ts';

const LONGEST_ERROR = 500;

const ErrorData = z.object({
  /** Such as `Exception caught by widgets library`. */
  description: z.string().catch(''),
  renderedErrorText: z.string().catch(''),
  properties: z
    .array(z.object({ type: z.string().catch(''), description: z.string().catch('') }))
    .catch([]),
});

export function errorIn(data: unknown, { root, name }: { root: string; name: string }) {
  const { description, renderedErrorText, properties } = ErrorData.safeParse(data).data ?? {};
  const summary = properties?.find(({ type }) => type === 'ErrorSummary')?.description;
  const text = (summary ?? renderedErrorText)?.slice(0, LONGEST_ERROR);
  if (!text) return undefined;
  // Only the first error after a reload is rendered in full, but each has its parts.
  const whole = `${renderedErrorText} ${JSON.stringify(data)}`;
  const places = whole.matchAll(/(file:\/\/[^\s"]+?|package:\w+\/[^\s"]+?)\.dart[: ](\d+)/g);
  const own = places.flatMap(([, uri = '', line]) => {
    const file = uri.startsWith(`package:${name}/`)
      ? uri.replace(/^[^/]+/, 'lib')
      : attempt(() => pathBelow(root, fileURLToPath(uri)));
    return file ? [`${file}.dart:${line}`] : [];
  });
  // A picture that does not load, or a failed request, is reported the same way and stops nothing.
  const isOfBuild = /(?:widgets|rendering) library/i.test(description ?? '');
  const kind = /\boverflowed by\b/.test(text) ? 'overflow' : isOfBuild ? 'thrown' : 'logged';
  return { kind, text, place: own.next().value } satisfies AppError;
}
