import { randomUUID } from 'node:crypto';
import type { Region } from '../../shared/check.ts';
import type { IgnoredDefect, IgnoredRegion } from '../../shared/history.ts';

import type { Database } from './database.ts';

type Placement = Pick<IgnoredRegion, 'view' | 'anchor' | 'label'>;
type Ignored = IgnoredRegion | IgnoredDefect;

/** The regions and the defects that the user told Glance to overlook, by project. */
export class Ignores {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(project: string, region: Region, place: Placement = {}): IgnoredRegion {
    return this.put({ id: randomUUID(), project, region, ...place });
  }

  put<T extends Ignored>(ignored: T): T {
    const { id, project, region, ...rest } = { region: null, ...ignored };
    const sql = 'INSERT OR REPLACE INTO ignores VALUES (?, ?, ?, ?)';
    this.#db.run(sql, id, project, JSON.stringify(region), JSON.stringify(rest));
    return ignored;
  }

  /** With no project, those of every project. */
  all(project?: string): Ignored[] {
    const rows = this.#db.all<Record<'id' | 'project' | 'region' | 'place', string>>(
      'SELECT * FROM ignores WHERE project = coalesce(?, project) ORDER BY rowid',
      project ?? null,
    );
    return rows.flatMap(({ id, project, ...row }): Ignored | [] => {
      const region = this.#db.parse<Region | null>(row.region);
      const rest = this.#db.parse<Placement & Omit<IgnoredDefect, 'id' | 'project'>>(row.place);
      if (region) return { id, project, region, ...rest };
      return rest?.defect ? { id, project, ...rest } : [];
    });
  }

  list(project?: string): IgnoredRegion[] {
    return this.all(project).filter((one) => 'region' in one);
  }

  defects(project?: string): IgnoredDefect[] {
    return this.all(project).filter((one) => 'defect' in one);
  }

  remove(id: string): void {
    this.#db.run('DELETE FROM ignores WHERE id = ?', id);
  }
}
