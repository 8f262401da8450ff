// Whose a defect is, where the pictures alone cannot tell.
import path from 'node:path';
import type { Source } from '../../shared/check.ts';
import { MARKUP, SHEET } from '../source/languages.ts';
import { sourcesOfDefects } from '../tracing/name-sources.ts';
import type { JudgedView } from './judge-view.ts';
import type { Subject } from './subject.ts';

type Defect = JudgedView['judgement']['defects'][number];

/** The defects of a view that lie in what the agent wrote in this turn. */
export async function writtenDefects(subject: Subject, view: JudgedView): Promise<Defect[]> {
  if (subject.isNewProject) return view.judgement.defects;
  const lines = await subject.turnLines;
  return defectsWhere(subject, view, ({ file, line }, { kind }) => {
    const addedAt = lines.get(file)?.addedAt ?? [];
    // Junk comes from a value, which may be worked out anywhere in the file. No style sheet makes any.
    if (kind === 'junk_text' && !MARKUP.test(file)) return addedAt.length > 0 && !SHEET.test(file);
    // What an element shows may stand on the line below its tag.
    if (line === undefined) return false;
    return addedAt.includes(line) || addedAt.includes(line + 1);
  });
}

/** The new defects of a view that lie in files which only somebody else has changed since its before. */
export async function othersDefects(subject: Subject, view: JudgedView): Promise<Defect[]> {
  const { othersFiles = [] } = subject;
  if (othersFiles.length === 0 || view.judgement.verdict !== 'BROKEN') return [];
  return defectsWhere(subject, view, ({ file }, each) => !!each.new && othersFiles.includes(file));
}

async function defectsWhere(
  subject: Subject,
  view: JudgedView,
  isWanted: (source: Source, defect: Defect) => boolean,
): Promise<Defect[]> {
  const sources = await sourcesOfDefects(subject.place.project.root, subject, view);
  return view.judgement.defects.filter((defect, index) => {
    const source = sources[index];
    const file = source && path.resolve(subject.place.project.root, source.file);
    return file && isWanted({ ...source, file }, defect);
  });
}
