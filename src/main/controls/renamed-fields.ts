// A field that a form now sends under a name which nothing reads, while the server still reads the old one.
import path from 'node:path';
import { plain, quote } from '../../shared/text.ts';
import type { JudgedView } from '../check/judge-view.ts';
import type { Subject } from '../check/subject.ts';
import { withControlFault } from '../judge/dead-control.ts';
import { readGraph } from '../project/routes/graph.ts';
import { CODE, MARKUP } from '../source/languages.ts';
import { readSmall } from '../system/files.ts';

const FIELD_NAME = /<(?:input|select|textarea)\b[^<>]*?\sname=["'](\w+)["']/g;
const NAME = /(?<![\w-])name=["'](\w+)["']/g;

export async function withRenamedFields(subject: Subject, judged: JudgedView): Promise<JudgedView> {
  const { root, marked } = subject.place.project;
  let { judgement } = judged;
  for (const [file, { added, removed }] of marked ? await subject.editedLines : []) {
    if (!MARKUP.test(file)) continue;
    const text = readSmall(file);
    const fields = namesIn(text, FIELD_NAME);
    const lost = namesIn(removed, NAME).filter((name) => !namesIn(text, NAME).includes(name));
    const gained = namesIn(added, NAME).filter(
      (name) => fields.includes(name) && !namesIn(removed, NAME).includes(name),
    );
    if (lost.length !== 1 || gained.length !== 1) continue;

    const { code } = await readGraph(root, []);
    const readerOf = (name: string) => {
      const read = new RegExp(
        `["':]${name}\\b(?! )|\\.${name}\\b|^\\s*${name}\\s*[=:]|[{,] ${name}(?:,| })`,
        'm',
      );
      const bare = (each: string) => code.text(each).replace(NAME, '');
      return code.matching(CODE).find((each) => read.test(bare(each)));
    };
    const reader = !readerOf(gained[0]!) && readerOf(lost[0]!);
    if (!reader) continue;
    const who = `The field ${quote(lost[0]!, 40)} in ${plain(path.relative(root, file), 200)}`;
    const what = `is now sent as ${quote(gained[0]!, 40)}, which no code reads, while ${plain(reader, 200)} has the old name`;
    judgement = withControlFault(judgement, { what, isSure: true }, { who }, subject);
  }
  return judgement === judged.judgement ? judged : { ...judged, judgement };
}

const namesIn = (text: string, pattern: RegExp): string[] => [
  ...new Set(Array.from(text.matchAll(pattern), ([, name]) => name!)),
];
