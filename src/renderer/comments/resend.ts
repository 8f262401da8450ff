// A comment whose withdrawal is undone is sent anew, under another id.
import type { WindowRequest } from '../../shared/desktop.ts';
import { bridge } from '../state/api.ts';

const successors = new Map<string, string>();

export async function resend(id: string, again: WindowRequest<'review.send_back'>): Promise<void> {
  successors.set(id, (await bridge.call('review.send_back', again)).id);
}

/** The id by which an earlier action on a comment is undone. */
export function currentId(id: string): string {
  const next = successors.get(id);
  return next ? currentId(next) : id;
}
