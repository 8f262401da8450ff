import { randomUUID } from 'node:crypto';
import type { Region } from '../../shared/check.ts';
import type { IgnoredRegion } from '../../shared/history.ts';
import { hideSecretsInRoutes } from '../system/secrets.ts';
import type { Database } from './database.ts';

type Placement = Pick<IgnoredRegion, 'view' | 'anchor'>;

/** The regions that the user told Glance to overlook, by project. */
export class Ignores {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(project: string, region: Region, place: Placement = {}): IgnoredRegion {
    const id = randomUUID();
    const sql = 'INSERT INTO ignores VALUES (?, ?, ?, ?)';
    this.#db.run(sql, id, project, JSON.stringify(region), JSON.stringify(place));
    return { id, project, region, ...place };
  }

  /** With no project, those of every project. */
  list(project?: string): IgnoredRegion[] {
    const rows = this.#db.all<Record<'id' | 'project' | 'region' | 'place', string>>(
      'SELECT * FROM ignores WHERE project = coalesce(?, project) ORDER BY rowid',
      project ?? null,
    );
    return rows.flatMap(({ place, ...row }) => {
      const region = this.#db.parse<Region>(row.region);
      // An earlier release kept a route's secrets in its view's key.
      const placement = hideSecretsInRoutes(this.#db.parse<Placement>(place));
      return region ? { ...row, region, ...placement } : [];
    });
  }

  remove(id: string): void {
    this.#db.run('DELETE FROM ignores WHERE id = ?', id);
  }
}
