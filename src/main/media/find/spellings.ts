// Pure: from free text to the paths that it may be naming.
import { stripVTControlCharacters } from 'node:util';

const EXTENSION =
  /\.(?:png|jpe?g|webp|avif|svg|gif|mp4|webm|mov|mkv|wav|mp3|ogg|opus|m4a|aac|flac|pdf)(?![a-z\d_]|\.[a-z\d])/gi;
/** A path can begin after any of these. Each can also be part of one, so every start is tried. */
const BOUNDARY = /[\s"'`=:;,|&<>()[\]{}*@]|(?!\p{ASCII})[\p{P}\p{S}]/u;
const LONGEST_PATH = 1024;
const MAX_STARTS = 16;
/** Of a long listing, this many at each end: a command's own output comes first or last. */
const MENTIONS_AT_EACH_END = 100;

export const namesMedia = (text: string): boolean => text.search(EXTENSION) >= 0;

const AT_END = new RegExp(`${EXTENSION.source}$`, 'i');

export const isMediaName = (file: string): boolean => AT_END.test(file);

/** For each media extension in `text`, the ways to read the path that ends there, longest first. */
export function spellingsIn(text: string): string[][] {
  const clean = stripVTControlCharacters(text);
  const ends = Array.from(clean.matchAll(EXTENSION), (match) => match.index + match[0].length);
  ends.splice(MENTIONS_AT_EACH_END, ends.length - 2 * MENTIONS_AT_EACH_END);
  return ends.map((end) => {
    const lines = clean.slice(Math.max(0, end - LONGEST_PATH), end).split(/[\r\n\0]/);
    const line = lines.at(-1)!;
    return [...new Set(startsIn(line).flatMap((start) => unescapings(line.slice(start))))];
  });
}

function startsIn(line: string): number[] {
  const starts: number[] = [];
  for (let at = line.lastIndexOf('.'); at >= 0 && starts.length < MAX_STARTS; at--) {
    const [before, first] = [line[at - 1], line[at]!];
    if (/\s/.test(first)) continue;
    // Chinese and Japanese put no space between a sentence and a path.
    const scriptEnds = before !== undefined && isUnspaced(before) && /[\w/~]/.test(first);
    if (before === undefined || BOUNDARY.test(before) || scriptEnds) starts.push(at);
  }
  return starts.reverse();
}

const isUnspaced = (character: string) =>
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]/u.test(character);

/** The text as it stands, then as a shell, a program's string literal and a URL would mean it. */
function unescapings(written: string): string[] {
  if (!/[\\"'%]/.test(written)) return [written];
  const shell = written.replace(/\\(.)|["']/g, '$1');
  const literal = written.replace(/(?:\\[0-3][0-7]{2})+|\\u[\da-f]{4}|\\./gi, unescapeLiteral);
  const url = written.replace(/(?:%[\da-f]{2})+/gi, (run) => bytesOf(run, '%', 16));
  return [written, shell, literal, url];
}

function unescapeLiteral(escape: string): string {
  if (escape.length === 2) return escape[1]!;
  if (/^\\u/i.test(escape)) return String.fromCharCode(parseInt(escape.slice(2), 16));
  return bytesOf(escape, '\\', 8);
}

function bytesOf(run: string, mark: string, radix: number): string {
  const digits = run.split(mark).slice(1);
  return Buffer.from(digits.map((byte) => parseInt(byte, radix))).toString();
}
