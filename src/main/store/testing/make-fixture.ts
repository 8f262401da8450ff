// Run once for each new format, before its release. A fixture that exists is never made again.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import sharp from 'sharp';
import { checkEntry, mediaEntry, noticeEntry } from '../../../testing/entries.ts';
import { Events } from '../../events.ts';
import { openStore } from '../index.ts';
import { FORMAT } from '../migrations.ts';
import { contentsOf } from './contents.ts';

const dataDir = path.join(import.meta.dirname, 'formats', `${FORMAT}`);
mkdirSync(dataDir);
const store = openStore(dataDir, new Events(), console.error);

async function image(background: string) {
  const file = store.files.scratch('png');
  await sharp({ create: { width: 8, height: 8, channels: 3, background } }).toFile(file);
  return store.files.keep(file);
}

const region = { x: 0.25, y: 0.5, w: 0.5, h: 0.25 };
const size = { width: 8, height: 8 };
const after_png = await image('blue');
const check = checkEntry(
  {
    id: 'check',
    files: ['src/Cart.tsx'],
    thumbnail: await image('grey'),
    before_size: size,
    after_size: size,
    screen_text: '确认订单',
    pinned: true,
  },
  {
    reason: 'Removed "Place order".',
    regions: [region],
    changes: [{ kind: 'removed', region, text_before: 'Place order' }],
    before_png: await image('white'),
    after_png,
    compare_png: await image('red'),
    layout: { ...size, before: region, after: region },
  },
);
const warning = { code: 'almost_black', text: 'almost black', span: { start_s: 0, end_s: 3 } };
const media = mediaEntry({ id: 'media' }, { sheet_png: await image('black'), warnings: [warning] });
const turn = { session: 'session', turn: 'turn' };
store.turns.begin({ ...turn, agent: 'hermes', project: '/shop', prompt: 'Tidy the cart' });
for (const entry of [check, media, noticeEntry({ id: 'notice' })]) store.entries.add(entry);
store.entries.markReviewed('check');
store.story.add('session', 'turn', {
  at: Date.now(),
  kind: 'check',
  text: 'PASS',
  entry_id: 'check',
});
store.feedback.add(check, 'Bring the button back', [{ region }]);
store.feedback.take({ session: 'session' }, 'gate');
store.feedback.add(media, 'Too dark', [{ at_s: 1.5, region }]);
store.entries.markMended('notice', 'check');
store.turns.noteFiles('session', 'turn', [{ path: '/shop/a.css', before: 'a\n', after: 'b\n' }]);
store.turns.end({ ...turn, reply: 'Done.', outcome: 'The screen was never checked.' });
store.feedback.add(store.turns.get(turn)!, 'Why?');
store.drafts.set('check', { comment: 'Half a thought', marks: [] });
store.sessions.save('session', { opaque: true }, [after_png]);
store.sessions.link('subagent', 'session');
store.settings.set({ attach: false });
store.ignores.add('/shop', region, { view: 'a view' });
store.measured.add('/shop/promo.mp4', 1, 1);

writeFileSync(
  path.join(dataDir, 'contents.json'),
  JSON.stringify(contentsOf(store, dataDir), null, 2),
);
store.close();
rmSync(path.join(dataDir, 'scratch'), { recursive: true });
