// A field that a form now sends under a name which nothing reads, while the server still reads the old one.
import path from 'node:path';
import { plain, quote } from '../../shared/text.ts';
import type { JudgedView } from '../check/judge-view.ts';
import type { Subject } from '../check/subject.ts';
import { withControlFault } from '../judge/dead-control.ts';
import { readGraph } from '../project/routes/graph.ts';
import { MARKUP } from '../source/languages.ts';
import { NAMING, possibleReaderOf } from '../source/server/field-readers.ts';
import { readSmall } from '../system/files.ts';

const FIELD_NAME = /<(?:input|select|textarea)\b[^<>]*?\sname=["'](\w+)["']/g;

interface Renaming {
  name: string;
  /** The field, and what is wrong with it, as the halves of a sentence. */
  who: string;
  what: string;
}

export async function withRenamedFields(subject: Subject, judged: JudgedView): Promise<JudgedView> {
  if (!subject.place.project.marked) return judged;
  const found = await renamedNow(subject);
  const older = (await stillUnread(subject, judged)).filter(
    ({ name }) => !found.some((each) => each.name === name),
  );
  const judgement = [...older, ...found].reduce(
    (so, { name, who, what }) =>
      withControlFault(so, { what, isSure: true }, { who, selector: `[name="${name}"]` }, subject),
    judged.judgement,
  );
  return judgement === judged.judgement ? judged : { ...judged, judgement };
}

async function renamedNow({ place, editedLines }: Subject): Promise<Renaming[]> {
  const { root } = place.project;
  const found: Renaming[] = [];
  for (const [file, { added, removed }] of await editedLines) {
    if (!MARKUP.test(file)) continue;
    const text = readSmall(file);
    const fields = namesIn(text, FIELD_NAME);
    const lost = namesIn(removed, NAMING).filter((name) => !namesIn(text, NAMING).includes(name));
    const gained = namesIn(added, NAMING).filter(
      (name) => fields.includes(name) && !namesIn(removed, NAMING).includes(name),
    );
    if (lost.length !== 1 || gained.length !== 1) continue;

    const { code } = await readGraph(root, []);
    const reader = !possibleReaderOf(code, gained[0]!) && possibleReaderOf(code, lost[0]!);
    if (!reader) continue;
    found.push({
      name: gained[0]!,
      who: `The field ${quote(lost[0]!, 40)} in ${plain(path.relative(root, file), 200)}`,
      what: `is now sent as ${quote(gained[0]!, 40)}, which no code reads, while ${plain(reader, 200)} has the old name`,
    });
  }
  return found;
}

/** Those that an earlier turn renamed, whose edit is no longer at hand. */
async function stillUnread(subject: Subject, { view }: JudgedView): Promise<Renaming[]> {
  const names = (subject.historyOf?.(view).blamed ?? []).flatMap(({ kind, selector }) =>
    kind === 'dead_control' ? (/^\[name="(\w+)"\]$/.exec(selector ?? '')?.[1] ?? []) : [],
  );
  if (names.length === 0) return [];
  const { code } = await readGraph(subject.place.project.root, []);
  return names.flatMap((name) => {
    const file = code
      .matching(MARKUP)
      .find((each) => namesIn(code.text(each), FIELD_NAME).includes(name));
    if (!file || possibleReaderOf(code, name)) return [];
    return {
      name,
      who: `The field in ${plain(file, 200)}`,
      what: 'still has a name that no code reads',
    };
  });
}

const namesIn = (text: string, pattern: RegExp): string[] => [
  ...new Set(Array.from(text.matchAll(pattern), ([, name]) => name!)),
];
