// Where the words of an edit's lines stand in a script that a browser ran.
import type { SourceMap } from 'node:module';
import path from 'node:path';
import type { FileLines } from '../project/changes/turn-texts.ts';
import { MARKUP } from '../source/languages.ts';
import { namesFile } from './code-places.ts';
import { scriptsIn } from './edited-code.ts';
import type { SourceMaps } from './source-maps.ts';

const WORD = /[\w$]+/g;
/** A shorter line may stand in any script by chance. */
const SHORTEST_LINE = 8;
/** A script is a file's if it has most of so many of its lines. */
const SAMPLED_LINES = 20;

export interface EditedScript extends FileLines {
  file: string;
  text: string;
}

export interface Word {
  /** Its place in the script. */
  offset: number;
  /** Its place in the source. */
  file: string;
  line: number;
  column: number;
}

interface Script {
  url: string;
  code: string;
}

export async function wordsOfEdits(script: Script, edits: EditedScript[], maps: SourceMaps) {
  const { url, code } = script;
  // In development a bundle names each file that went into it.
  const isNamed = ({ file }: EditedScript) =>
    namesFile(url, file) || code.includes(path.basename(file));
  const map = edits.some(isNamed) && (await maps.linkedBy(code, url));
  return map ? mappedWords(script, map, edits) : edits.flatMap((edit) => sameWords(code, edit));
}

function mappedWords({ url, code }: Script, map: SourceMap, edits: EditedScript[]): Word[] {
  const bySource = new Map<string, EditedScript | undefined>();
  const editOf = (source: string) => {
    const name = () => URL.parse(source, url)?.href ?? source;
    if (!bySource.has(source))
      bySource.set(
        source,
        edits.find(({ file }) => namesFile(name(), file)),
      );
    return bySource.get(source);
  };
  const words: Word[] = [];
  let start = 0;
  for (const [row, text] of code.split('\n').entries()) {
    for (const { index } of text.startsWith('//') ? [] : text.matchAll(WORD)) {
      const entry = map.findEntry(row, index);
      // What a compiler has added has no entry of its own, and would get that of the line above.
      if (!('originalSource' in entry) || entry.generatedLine !== row || !entry.originalSource)
        continue;
      const [edit, line] = [editOf(entry.originalSource), entry.originalLine + 1];
      if (edit?.addedAt.includes(line))
        words.push({ offset: start + index, file: edit.file, line, column: entry.originalColumn });
    }
    start += text.length + 1;
  }
  return words;
}

/** A script with no map has the lines as they were written, perhaps among others. */
function sameWords(code: string, { file, text, addedAt }: EditedScript): Word[] {
  const rows = (MARKUP.test(file) ? scriptsIn(text) : text).split('\n');
  const sample = rows
    .map((row) => row.trim())
    .filter(isTelling)
    .slice(0, SAMPLED_LINES);
  if (sample.filter((row) => code.includes(row)).length <= sample.length / 2) return [];
  const whole = text.split('\n');
  return addedAt.flatMap((line) => {
    const written = rows[line - 1]?.trim() ?? '';
    const indent = whole[line - 1]?.indexOf(written) ?? 0;
    const at = code.indexOf(written);
    if (!isTelling(written) || at < 0 || at !== code.lastIndexOf(written)) return [];
    return Array.from(written.matchAll(WORD), ({ index }) => ({
      ...{ file, line },
      offset: at + index,
      column: indent + index,
    }));
  });
}

const isTelling = (row: string): boolean =>
  row.length >= SHORTEST_LINE && !/^(?:\/[/*]|\*)/.test(row);
