// A page with several forms tells them apart by their buttons' names, which a restyling easily drops.
import { plain, quote } from '../../shared/text.ts';
import type { JudgedView } from '../check/judge-view.ts';
import type { Subject } from '../check/subject.ts';
import { withControlFault } from '../judge/dead-control.ts';
import { readGraph } from '../project/routes/graph.ts';
import { MARKUP } from '../source/languages.ts';
import { sureReaderOf } from '../source/server/field-readers.ts';

const SUBMIT =
  /<input\b[^<>]*\btype=["']submit[^<>]*>|<button\b(?![^<>]*\btype=["'](?!submit))[^<>]*>/g;
/** A later check knows the fault by this selector, when the edit is no longer at hand. */
const BLAMED = /^form:not\(:has\(\[name="(\w+)"\]\)\)$/;

export async function withNamelessSubmit(
  subject: Subject,
  judged: JudgedView,
): Promise<JudgedView> {
  const { root, marked } = subject.place.project;
  const { blamed = [] } = subject.historyOf?.(judged.view) ?? {};
  const edits = [...(await subject.editedLines)];
  const names = [
    ...blamed.flatMap(({ selector }) => BLAMED.exec(selector ?? '')?.[1] ?? []),
    ...edits.flatMap(([file, { added, removed }]) => {
      const [was, now] = [removed.match(SUBMIT) ?? [], added.match(SUBMIT) ?? []];
      // A button that was taken away is meant to take its name along.
      if (!MARKUP.test(file) || now.length < was.length || now.every((tag) => /\sname=/.test(tag)))
        return [];
      return was.flatMap((tag) => nameOf(tag) ?? []);
    }),
  ];
  if (names.length === 0 || !marked) return judged;

  const { code } = await readGraph(root, []);
  for (const name of names) {
    // Where any form still has the name, the code that reads it may be that form's.
    const given = new RegExp(`name=["']${name}["']`);
    if (code.matching(MARKUP).some((file) => given.test(code.text(file)))) continue;
    const reader = sureReaderOf(code, name);
    if (!reader) continue;
    const what = `is no longer sent with its button's name ${quote(name, 40)}, for which ${plain(reader, 200)} still asks`;
    const place = { who: 'A form', selector: `form:not(:has([name="${name}"]))` };
    const judgement = withControlFault(judged.judgement, { what, isSure: true }, place, subject);
    return { ...judged, judgement };
  }
  return judged;
}

const nameOf = (tag: string): string | undefined => /\sname=["'](\w+)["']/.exec(tag)?.[1];
