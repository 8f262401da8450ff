import { statSync } from 'node:fs';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { attempt } from '../system/attempt.ts';
import { readSmall } from '../system/files.ts';
import { TEMPLATE } from './languages.ts';
import { readReferences } from './references.ts';
import { type ProjectFiles, resolverFor, sharedDepth } from './resolve.ts';
import type { References, Use } from './use.ts';

/** A larger file is generated. */
const MAX_BYTES = 300_000;

export type Reader<T> = (text: string, file: string) => T;

/** Changes whenever the file does. Empty for one that is missing, or too large to read. */
function versionOf(file: string): string {
  const stats = attempt(() => statSync(file, { throwIfNoEntry: false }));
  return stats && stats.size <= MAX_BYTES ? `${stats.ctimeMs} ${stats.size}` : '';
}

interface Reading {
  version: string;
  text?: string;
  by: Map<Reader<unknown>, unknown>;
}

const readings = new LRUCache<string, Reading>({ max: 20_000 });

/** A project's files, named relative to it and with `/`. */
export class Codebase {
  readonly root: string;
  readonly files: string[];
  readonly packages: string[];
  /** Gives the file that a name means where it is written in the file `from`. */
  readonly resolve: (name: string, from: string) => string | undefined;
  #versions = new Map<string, string>();
  /** Each template's path without its endings. */
  #templates?: Map<string, string>;

  constructor(root: string, listed: ProjectFiles) {
    this.root = root;
    this.files = listed.files;
    this.packages = listed.packages;
    this.resolve = resolverFor(listed);
  }

  /** Whether any file that was read has changed since. If so, it will be read again. */
  refresh(): boolean {
    const changed = [...this.#versions].filter(
      ([file, version]) => versionOf(`${this.root}/${file}`) !== version,
    );
    for (const [file] of changed) this.#versions.delete(file);
    return changed.length > 0;
  }

  /** What a reader makes of a file, which is kept until the file changes. A missing file is empty. */
  read<T>(file: string, reader: Reader<T>): T {
    const whole = `${this.root}/${file}`;
    const version = this.#versions.get(file) ?? versionOf(whole);
    this.#versions.set(file, version);
    // A reading names files relative to the root, so a project inside another has its own.
    const key = `${this.root}\0${file}`;
    let reading = readings.get(key);
    if (reading?.version !== version) readings.set(key, (reading = { version, by: new Map() }));
    if (!reading.by.has(reader)) {
      reading.text ??= version && readSmall(path.join(this.root, file));
      reading.by.set(reader, reader(reading.text, file));
    }
    return reading.by.get(reader) as T;
  }

  text(file: string): string {
    return this.read(file, asText);
  }

  references(file: string): References {
    return this.read(file, readReferences);
  }

  matching(name: RegExp): string[] {
    return this.files.filter((file) => name.test(file));
  }

  /** The template that a handler means by a name such as `shop/cart`, `shop.cart` or `cart.html`. */
  template(name: string, from: string): string | undefined {
    const bare = (file: string) => file.replace(/(?:\.blade|\.html)?\.\w+$/, '');
    const ends = [name, bare(name), name.replaceAll('.', '/')].map((each) =>
      path.posix.join('/', each),
    );
    this.#templates ??= new Map(this.matching(TEMPLATE).map((file) => [file, `/${bare(file)}`]));
    const found = [...this.#templates]
      .filter(([, whole]) => ends.some((end) => whole.endsWith(end)))
      .map(([file]) => file);
    // The name is a whole path from some folder of templates, so the shortest remainder fits best.
    const depth = (file: string) => file.replace(/.*\b(?:templates|views)\//, '').split('/').length;
    return found.sort(
      (a, b) => depth(a) - depth(b) || sharedDepth(b, from) - sharedDepth(a, from),
    )[0];
  }

  /** The files that a use takes its code from, with any index that only passes it on. */
  follow(from: string, { name, takes }: Pick<Use, 'name' | 'takes'>): string[] {
    const file = this.resolve(name, from);
    return [...(takes?.values() ?? ['*'])].flatMap((each) => this.#origins(file, each, new Set()));
  }

  #origins(file: string | undefined, name: string, seen: Set<string>): string[] {
    if (file === undefined || seen.has(file)) return [];
    seen.add(file);
    const further = this.references(file).passes.flatMap((use) => {
      const inner = name === '*' || !use.takes ? name : use.takes.get(name);
      if (inner === undefined) return [];
      const found = this.#origins(this.resolve(use.name, file), inner, seen);
      const gives = (each: string) => this.references(each).exports.includes(name);
      return use.takes || name === '*' || found.some(gives) ? found : [];
    });
    return [file, ...further];
  }
}

const asText: Reader<string> = (text) => text;
