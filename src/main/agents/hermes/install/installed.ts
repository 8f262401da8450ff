// What is in a Hermes home's plugins folder.
import { lstat, readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { attempt } from '../../../system/attempt.ts';

/** The first line of our manifest. An older plugin has the same name, but not this. */
const SIGNATURE = '# Part of glance-companion.';

/** The Python plugins that Glance replaces. */
const OLDER_NAMES = ['glance', 'eyes'];

const Manifest = z.object({ name: z.string().catch(''), version: z.coerce.string().catch('') });

export const pluginsDir = (home: string): string => path.join(home, 'plugins');
export const pluginDir = (home: string): string => path.join(pluginsDir(home), 'glance');

export const exists = (file: string): Promise<boolean> => lstat(file).then(Boolean, () => false);

export const namesIn = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);

/** The version of our plugin in this home, if it is there. */
export async function installedVersion(home: string): Promise<string | undefined> {
  const manifest = await readManifest(pluginDir(home));
  return manifest.ours ? manifest.version : undefined;
}

/** The folder names of older plugins, and of anything else that has taken our place. */
export async function olderPlugins(home: string): Promise<string[]> {
  const older: string[] = [];
  for (const folder of await namesIn(pluginsDir(home))) {
    const { ours, found, name } = await readManifest(path.join(pluginsDir(home), folder));
    if (found && !ours && (folder === 'glance' || OLDER_NAMES.includes(name || folder))) {
      older.push(folder);
    }
  }
  return older;
}

/** Whether Hermes' configuration lets a plugin named `glance` load. */
export async function isEnabled(home: string): Promise<boolean> {
  const names = z.array(z.unknown()).catch([]);
  const Config = z.object({ plugins: z.object({ enabled: names, disabled: names }) });
  const text = await readFile(path.join(home, 'config.yaml'), 'utf8').catch(() => '');
  const plugins = Config.safeParse(parseYaml(text)).data?.plugins;
  return !!plugins?.enabled.includes('glance') && !plugins.disabled.includes('glance');
}

async function readManifest(folder: string) {
  const read = (name: string) => readFile(path.join(folder, name), 'utf8');
  const text = await read('plugin.yaml')
    .catch(() => read('plugin.yml'))
    .catch(() => undefined);
  const { name = '', version = '' } = Manifest.safeParse(parseYaml(text ?? '')).data ?? {};
  return { found: text !== undefined, ours: !!text?.startsWith(SIGNATURE), name, version };
}

/** As lenient as Hermes' own parser, which accepts a repeated key. */
const parseYaml = (text: string): unknown =>
  attempt((): unknown => parse(text, { uniqueKeys: false, logLevel: 'error' }));
