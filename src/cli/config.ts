import path from 'node:path';
import type { Command } from 'commander';
import { z } from 'zod';
import { expandHome } from '../main/system/homes.ts';
import { GlanceError } from '../shared/errors.ts';
import { Settings } from '../shared/settings.ts';
import { printable, quote } from '../shared/text.ts';
import { call } from './app.ts';
import { dim, print } from './output.ts';

type Key = keyof Settings;

const KEYS = Object.keys(Settings.shape) as Key[];

/** `glance config [KEY [VALUE]]`, which may also be spelt with `get` or `set`. */
export async function configure(command: Command, words: string[]): Promise<void> {
  const verb = ['get', 'set', 'list'].find((each) => each === words[0]);
  const [name, text, ...extra] = verb ? words.slice(1) : words;
  if (extra.length > 0 || (verb && (verb === 'set') !== (text !== undefined))) {
    throw new GlanceError(
      'Expected "glance config", "glance config KEY" or "glance config KEY VALUE".',
    );
  }
  if (name === undefined) {
    return print(command, await call('settings.get', {}), (settings) =>
      KEYS.map(
        (key) =>
          `${key.padEnd(15)} ${show(settings[key]).padEnd(8)} ${dim(Settings.shape[key].description ?? '')}`,
      ),
    );
  }

  const key = KEYS.find((each) => each === name);
  if (!key)
    throw new GlanceError(`There is no setting ${quote(name)}; they are ${KEYS.join(', ')}.`);
  const settings = await (text === undefined
    ? call('settings.get', {})
    : call('settings.set', { [key]: parse(key, text) }));
  print(command, { [key]: settings[key] }, () => [show(settings[key])]);
}

/** Tries the text as each type in turn, and gives the first value that the setting accepts. */
function parse(key: Key, text: string): unknown {
  const word = text.trim().toLowerCase();
  const isFile = key === 'browser' || key === 'storage_state';
  const readings = [
    ...(['true', 'on', 'yes'].includes(word) ? [true] : []),
    ...(['false', 'off', 'no'].includes(word) ? [false] : []),
    ...(['null', 'off', 'none', ''].includes(word) ? [null, []] : []),
    Number(text),
    isFile ? path.resolve(expandHome(text)) : text,
    // The brackets of a JSON list go, and those of an IPv6 address stay.
    text
      .split(/[\s,"]+/)
      .map((item) => (/^\[[\da-f]*:[\da-f]*:/i.test(item) ? item : item.replace(/[[\]]/g, '')))
      .filter(Boolean),
  ];
  const index = readings.findIndex((reading) => Settings.shape[key].safeParse(reading).success);
  if (index >= 0) return readings[index];
  throw new GlanceError(`The setting ${key} takes ${formOf(key)}, not ${quote(text)}.`);
}

function formOf(key: Key): string {
  const whole: z.ZodType = Settings.shape[key];
  const schema = whole instanceof z.ZodNullable ? whole.unwrap() : whole;
  if (schema instanceof z.ZodBoolean) return 'true or false';
  const form =
    schema instanceof z.ZodEnum ? `one of ${schema.options.join(', ')}` : 'a whole number above 0';
  return schema === whole ? form : `${form}, or null`;
}

const show = (value: Settings[Key]): string =>
  printable(Array.isArray(value) ? value.join(',') || 'none' : String(value));
