import { LRUCache } from 'lru-cache';
import type { Tree } from '../../../shared/tree.ts';
import { inTurn, within } from '../../system/wait.ts';
import type { Controls } from './controls.ts';
import type { Elements } from './elements.ts';

/** A tree that was refused is not asked for again, unbidden, for this long. */
const LEAVE_ALONE_MS = 60_000;
const REMEMBERED_TREES = 8;

/** What a screen is known by. */
export interface Looks {
  digest: string;
  tree?: Tree;
}

/** Where a link or steps took the device. */
export interface Arrival extends Looks {
  route?: string;
  steps?: string[];
  at: number;
}

/** One device's controls, and what Glance remembers of using them. */
export class Phone {
  readonly controls: Controls;
  /** It has one screen, so it shows one view at a time. */
  readonly inTurn = inTurn();
  /** By the digest of the frame that each describes. */
  readonly trees = new LRUCache<string, Tree>({ max: REMEMBERED_TREES });
  arrival?: Arrival;
  /** The time of the arrival after which its usual view was last BROKEN. */
  brokenAfter?: number;
  readonly #reading = inTurn();
  #refusedAt = -Infinity;

  constructor(controls: Controls) {
    this.controls = controls;
  }

  /** Whether to ask for a tree that nobody has requested. */
  async mayRead(): Promise<boolean> {
    return Date.now() - this.#refusedAt >= LEAVE_ALONE_MS && this.controls.hasReader();
  }

  /** A dump goes on inside the device once it has begun, so the next one waits for its end. */
  read(signal: AbortSignal): Promise<Elements> {
    const reading = this.#reading(async () => {
      signal.throwIfAborted();
      try {
        const elements = await this.controls.read(new AbortController().signal);
        this.#refusedAt = -Infinity;
        return elements;
      } catch (error) {
        this.#refusedAt = Date.now();
        throw error;
      }
    });
    return within({ signal }, reading);
  }
}
