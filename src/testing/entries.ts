import { randomUUID } from 'node:crypto';
import type { Check } from '../shared/check.ts';
import type { CheckEntry, MediaEntry, NoticeEntry } from '../shared/history.ts';
import type { Measurement } from '../shared/measurement.ts';

const base = () => ({
  id: randomUUID(),
  created_at: Date.now(),
  session: 'session',
  turn: 'turn',
  project: '/shop',
  files: [],
  thumbnail: null,
  pinned: false,
  reviewed: false,
});

export const checkEntry = (
  entry: Partial<CheckEntry> = {},
  check: Partial<Check> = {},
): CheckEntry => ({
  ...base(),
  kind: 'check',
  source: 'agent',
  before_size: null,
  after_size: null,
  screen_text: '',
  check: {
    check_id: entry.id ?? 'check',
    verdict: 'PASS',
    reason: '',
    failing: false,
    changed_ratio: 0.1,
    regions: [],
    changes: [],
    target: { platform: 'web', device_id: 'http://localhost:5173/', name: 'shop' },
    settled: true,
    warnings: [],
    before_png: null,
    after_png: null,
    compare_png: null,
    layout: null,
    ...check,
  },
  ...entry,
});

export const mediaEntry = (
  entry: Partial<MediaEntry> = {},
  measurement: Partial<Measurement> = {},
): MediaEntry => ({
  ...base(),
  kind: 'media',
  measurement: {
    path: '/shop/promo.mp4',
    kind: 'video',
    bytes: 1,
    modified_at: 1,
    note: '[eyes] promo.mp4: 3.0 s, 640x360.',
    warnings: [],
    coverage: 'full',
    sheet_png: null,
    sheet_frames: [],
    ...measurement,
  },
  ...entry,
});

export const noticeEntry = (entry: Partial<NoticeEntry> = {}): NoticeEntry => ({
  ...base(),
  kind: 'notice',
  text: 'The agent finished without checking.',
  ...entry,
});
