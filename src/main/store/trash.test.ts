import { existsSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkEntry } from '../../testing/entries.ts';
import { testStore } from '../../testing/store.ts';

async function withTurn() {
  const { store } = testStore();
  const ref = { session: 'session', turn: 'turn' };
  const file = store.files.scratch('png');
  writeFileSync(file, 'picture');
  const thumbnail = await store.files.keep(file);
  store.turns.begin({ ...ref, prompt: 'Paint it teal' });
  store.entries.add(checkEntry({ id: 'a', thumbnail }));
  store.turns.noteFiles('session', 'turn', [{ path: '/a.css', before: 'red', after: 'teal' }]);
  store.story.add('session', 'turn', { at: 1, kind: 'edit', text: 'Edited', entry_id: null });
  const turn = store.turns.get(ref)!;
  store.feedback.add(turn, 'Darker');
  store.feedback.add(store.entries.get('a')!, 'Wider');
  store.drafts.set(turn.id, { comment: 'And', marks: [] });
  const all = () => ({
    turn: store.turns.get(ref),
    files: store.turns.filesOf(ref),
    story: store.story.of({ ...ref, created_at: Date.now() }),
    feedback: store.feedback.ofTurn(ref),
    drafts: store.drafts.list(),
    entries: store.entries.list({ search: 'wider' }).entries,
    found: store.turns.find({ search: 'darker' }, null).turns,
    usage: store.usage(),
  });
  return { store, thumbnail, all, ids: { turn: turn.id, entry: 'a' } };
}

test.each(['turn', 'entry'])(
  'a deleted %s comes back whole, and its picture goes last',
  async (what) => {
    const { store, thumbnail, all, ids } = await withTurn();
    const before = all();
    expect(Object.values(before).filter((each) => each.length === 0)).toEqual([]);
    store.trash.delete(ids[what], { undoable: true });
    expect(all()).toMatchObject({ turn: undefined, entries: [], feedback: [], story: [] });
    store.prune({ dryRun: false });
    store.trash.restore(ids[what]);
    expect(all()).toEqual(before);

    store.trash.delete(ids[what], { undoable: true });
    expect(existsSync(thumbnail)).toBe(true);
    store.trash.empty();
    expect(existsSync(thumbnail)).toBe(false);
    expect(() => store.trash.restore(ids[what])).toThrow('deleted for good');
  },
);
