import type { Settings } from '../../shared/settings.ts';
import type { Database } from './database.ts';
import type { Image, Images } from './images.ts';

export const DAY_MS = 24 * 60 * 60_000;
const MEGABYTE = 1024 * 1024;

interface Limits extends Pick<Settings, 'retention_days' | 'retention_mb'> {
  /** Entries made after this time stay, whatever their size. */
  spareAfter: number;
  maxEntries: number;
}

export interface PrunePlan {
  /** What was last touched before this time has expired. */
  cutoff: number;
  /** The time of the latest entry to go. */
  latestRemovedAt: number;
  entries: string[];
  images: Image[];
  files: number;
  bytes: number;
}

export const usageOf = (db: Database) =>
  db.get<{ entries: number; bytes: number }>('SELECT * FROM totals') ?? { entries: 0, bytes: 0 };

/** Works out what retention would delete, and writes nothing. A dry run is this alone. */
export function planPrune(db: Database, images: Images, limits: Limits): PrunePlan {
  const cutoff = Date.now() - (limits.retention_days ?? Infinity) * DAY_MS;
  const excess = usageOf(db).bytes - (limits.retention_mb ?? Infinity) * MEGABYTE;
  const plan: PrunePlan = {
    cutoff,
    latestRemovedAt: -Infinity,
    entries: [],
    images: [],
    files: 0,
    bytes: 0,
  };

  const free = (image: Image) => {
    if (images.isLeased(image.name)) return;
    const files = images.filesOf(image).length;
    plan.images.push(image);
    plan.files += files;
    plan.bytes += files * image.bytes;
  };
  const usesLeft = new Map<number, number>();
  const release = (image: Image) => {
    const left = (usesLeft.get(image.id) ?? image.uses) - 1;
    usesLeft.set(image.id, left);
    if (left === 0) free(image);
  };

  db.all<Image>('SELECT * FROM images WHERE uses = 0').forEach(free);
  for (const { id } of db.all<{ id: string }>(
    'SELECT id FROM sessions WHERE saved_at < ?',
    cutoff,
  )) {
    images.usedBy({ column: 'session', key: id }).forEach(release);
  }
  db.each<{ position: number; id: string; created_at: number }>(
    'SELECT position, id, created_at FROM entries WHERE NOT pinned ORDER BY position',
    [],
    ({ position, id, created_at }) => {
      const overSize = plan.bytes < excess && created_at <= limits.spareAfter;
      if (created_at >= cutoff && !overSize) return false;
      images.usedBy({ column: 'entry', key: position }).forEach(release);
      plan.latestRemovedAt = created_at;
      return plan.entries.push(id) < limits.maxEntries;
    },
  );
  return plan;
}
