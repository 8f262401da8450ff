import { setTimeout as sleep } from 'node:timers/promises';
import { type Evidence, type Gathering, noEvidence } from './evidence.ts';
import { sameVersion, type Version, versionOf } from './file/version.ts';
import { hasWriter } from './file/writers.ts';
import { gather } from './gather/index.ts';
import { Refusal } from './refusal.ts';
import { damageWarnings } from './warnings/file.ts';

/** Long enough for a render that is just ending, short enough not to hold up a poll. */
const PATIENCE_MS = 2500;
const POLL_MS = 250;
/** A file is called broken only after it has stayed so for this long. */
const BROKEN_FOR_MS = 1000;

/** The measuring of one file, which waits briefly for whoever is still writing it. */
export class Examination {
  /** What is known so far. */
  evidence: Evidence;

  constructor(version: Version) {
    this.evidence = noEvidence(version);
  }

  async run(gathering: Gathering): Promise<Evidence> {
    const giveUp = Date.now() + PATIENCE_MS;
    for (let attempt = 1; !(await this.#attempt(gathering)); attempt++) {
      await sleep(POLL_MS, undefined, { signal: gathering.signal });
      this.evidence = noEvidence(await versionOf(this.evidence.version.path));
      // One slow attempt can use up all the patience, and the file may have been finished since.
      if (attempt > 1 && Date.now() > giveUp) {
        return Object.assign(this.evidence, { state: 'unfinished' });
      }
    }
    return this.evidence;
  }

  /** False when the file turns out to be still in the making. */
  async #attempt(gathering: Gathering): Promise<boolean> {
    const { evidence } = this;
    const { version } = evidence;
    // A still that decodes is whole, but the first half of a recording looks like a short one.
    if (evidence.kind !== 'still' && (await hasWriter(version.realPath))) return false;

    const refusal = await gather(evidence, gathering).catch((error: unknown) => {
      if (error instanceof Refusal && error.warning) return error;
      throw error;
    });
    if (refusal || evidence.state === 'undecodable' || damageWarnings(evidence).length > 0) {
      // Until that is certain, a caller whose deadline comes must not be told of the fault.
      this.evidence = noEvidence(version);
      const wait = Math.min(BROKEN_FOR_MS, version.modified_at + BROKEN_FOR_MS - Date.now());
      await sleep(Math.max(0, wait), undefined, { signal: gathering.signal });
      if (await hasWriter(version.realPath)) return false;
    }
    if (!sameVersion(version, await versionOf(version.path))) return false;
    if (refusal) throw refusal;
    this.evidence = evidence;
    return true;
  }
}
