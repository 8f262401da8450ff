import type { IgnoredDefect, IgnoredRegion } from '../../shared/history.ts';
import { bridge, refresh, useAction, useAnswer } from '../state/api.ts';
import { did } from '../state/undo.ts';

type Ignored = IgnoredRegion | IgnoredDefect;

/** What is ignored in a project. */
export function useIgnored(project: string | null) {
  const { regions = [], defects = [] } = useAnswer('ignore.list', {}).data ?? {};
  const isOwn = (one: Ignored) => one.project === project;
  return { regions: regions.filter(isOwn), defects: defects.filter(isOwn) };
}

/** Says that these are ignored from now on, with a way back. */
export function didIgnore(what: string, all: Ignored[]): Promise<void> {
  async function heed() {
    for (const { id } of all) await bridge.call('ignore.remove', { id });
    await refresh('ignore.list');
  }
  did(what, heed, { tell: true });
  return refresh('ignore.list');
}

export function useHeed(ignored: Ignored | undefined): () => void {
  const remove = useAction('ignore.remove', () => {
    const restore = () =>
      bridge.call('ignore.restore', { ignored: ignored! }).then(() => refresh('ignore.list'));
    did('Stopped ignoring it', restore, { tell: true });
    return refresh('ignore.list');
  });
  return () => ignored && remove.mutate({ id: ignored.id });
}
