import type { Named } from './names.ts';

/**
 * Text that is redrawn at a fraction of a pixel no longer matches its old self, and so looks
 * removed in one place and added in another. Its words show that it is still there.
 */
export function withoutReappeared(changes: Named[]): Named[] {
  const textsOf = (kind: Named['kind'], side: 'textBefore' | 'textAfter') =>
    changes.filter((change) => change.kind === kind).flatMap((change) => change[side]);
  const added = textsOf('added', 'textAfter');
  const kept = new Set(textsOf('removed', 'textBefore').filter((text) => added.includes(text)));
  const isNews = (text: string) => !kept.has(text);

  return changes.flatMap((change): Named[] => {
    const side = change.kind === 'removed' ? 'textBefore' : 'textAfter';
    if (!['removed', 'added'].includes(change.kind) || change[side].every(isNews)) return [change];
    const news = change[side].filter(isNews);
    if (news.length > 0) return [{ ...change, [side]: news }];
    return change.kind === 'added' ? [{ ...change, kind: 'changed' }] : [];
  });
}
