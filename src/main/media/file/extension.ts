// Pure: whether a file is the kind of thing that its name promises.
import { extname } from 'node:path';
import { Refusal } from '../refusal.ts';

type Content = 'a bitmap image' | 'an SVG' | 'a video' | 'a sound' | 'a PDF';

/** What may be under each name. Within a kind, players and browsers go by the content. */
const ALLOWED: [extension: RegExp, allowed: Content[]][] = [
  [/^\.(?:png|jpe?g|webp|avif|gif)$/, ['a bitmap image']],
  [/^\.svg$/, ['an SVG']],
  [/^\.pdf$/, ['a PDF']],
  [/^\.(?:mp4|webm|mov|mkv)$/, ['a video']],
  [/^\.(?:wav|mp3|opus|aac|flac)$/, ['a sound']],
  // ffmpeg keeps the picture when it converts a video to these.
  [/^\.(?:m4a|ogg)$/, ['a sound', 'a video']],
];

/** Throws a `Refusal` unless the name suits one of the things that the file can pass for. */
export function checkExtension(path: string, ...contents: [Content, ...Content[]]): void {
  const extension = extname(path).toLowerCase();
  const [, allowed] = ALLOWED.find(([pattern]) => pattern.test(extension)) ?? [];
  if (!allowed || contents.some((content) => allowed.includes(content))) return;
  const what = `is ${contents[0]}, not ${allowed[0]} as its name says`;
  throw new Refusal(path, what, { code: 'mislabelled', text: `the content ${what}` });
}
