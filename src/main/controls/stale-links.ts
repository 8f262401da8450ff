// Links in the source to a route that the edit took away. They may be in any closed menu, on any page.
import path from 'node:path';
import { plain, quote } from '../../shared/text.ts';
import type { JudgedView } from '../check/judge-view.ts';
import type { Subject } from '../check/subject.ts';
import { withControlFault } from '../judge/dead-control.ts';
import { readGraph } from '../project/routes/graph.ts';
import { isFrontEnd } from '../source/languages.ts';
import { fit, isDynamic } from '../source/pattern.ts';
import { isFallback, LINK, mayBeServed } from './routes.ts';

const MAX_TOLD = 3;
const COMMENT = /\/\*[^]*?\*\/|<!--[^]*?-->|^[ \t]*\/\/.*/gm;

export async function withStaleLinks(subject: Subject, judged: JudgedView): Promise<JudgedView> {
  const { project } = subject.place;
  const sources = [subject.historyOf?.(judged.view).earlier, subject.before];
  const old = sources.flatMap((each) => each?.patterns ?? []).filter((each) => !isDynamic(each));
  const edits = await subject.editedLines;
  const onlyAdds = subject.files.every((file) => edits.get(file)?.removed === '');
  if (old.length === 0 || !project.marked || (onlyAdds && !sources[0])) return judged;
  const graph = await readGraph(project.root, []);
  const { code, routes, users } = graph;
  const kept = routes.filter((each) => !isFallback(each));
  // The edit may have moved a route into a table that cannot be read.
  const written = [...(edits?.values() ?? [])]
    .map(({ added }) => added.replace(LINK, ''))
    .join('\n');
  const isWritten = (route: string) =>
    [...'\'"`'].some((mark) => written.includes(path.posix.basename(route) + mark));
  const gone = old.filter(
    (route) =>
      !kept.some(({ pattern }) => fit(pattern, route) > 0) &&
      !isWritten(route) &&
      !mayBeServed(route, graph),
  );
  // With no route left, their table is more likely unread than empty.
  if (gone.length === 0 || !kept.some(({ pattern }) => old.includes(pattern))) return judged;

  const isInUse = (file: string) =>
    users.has(file) || routes.some(({ own, wrappers }) => [...own, ...wrappers].includes(file));
  const links = code.files.filter(isFrontEnd).flatMap((file) => {
    const text = isInUse(file) ? code.text(file) : '';
    const live = text.replace(COMMENT, (comment) => comment.replace(/[^\n]/g, ''));
    const link = live
      .matchAll(LINK)
      .find(([, , route]) => gone.some((each) => fit(each, route!) > 0));
    return link
      ? { file, route: link[2]!, line: live.slice(0, link.index).split('\n').length }
      : [];
  });
  const judgement = links.slice(0, MAX_TOLD).reduceRight((so, { file, line, route }) => {
    const what = `leads to ${quote(route)}, a route that the edit took away`;
    const who = `The link in ${plain(file, 200)}:${line}`;
    return withControlFault(so, { what, isSure: true }, { who }, subject);
  }, judged.judgement);
  return { ...judged, judgement };
}
