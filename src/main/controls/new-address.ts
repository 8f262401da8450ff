// An edit that only gives a link another address changes no pixel, and is a change all the same.
import { quote } from '../../shared/text.ts';
import type { JudgedView } from '../check/judge-view.ts';
import type { Subject } from '../check/subject.ts';
import { hideSecretsInRoute } from '../system/secrets.ts';
import { someEdit } from '../tracing/edits.ts';
import { screensOf } from '../tracing/screens.ts';
import { controlsOf, nameOf } from './page-controls.ts';

const namesIn = (text: string): string[] => text.match(/\p{L}+/gu) ?? [];

export async function withNewAddress(subject: Subject, judged: JudgedView): Promise<JudgedView> {
  // What is hidden is the likelier point of the edit, and has yet to be seen.
  if (judged.judgement.verdict !== 'NO_CHANGE' || judged.judgement.isHidden) return judged;
  for (const link of controlsOf(await screensOf(judged))) {
    const [from, to] = [link.was?.route, link.route];
    if (!from || !to || from === to) continue;
    // A server may put another id in a link at every load, so the edit must have written the news.
    const news = namesIn(to).filter((name) => !namesIn(from).includes(name));
    const isWritten = await someEdit(subject, ({ added }) =>
      namesIn(added).some((name) => news.includes(name)),
    );
    if (!isWritten) continue;
    const [was, now] = [from, to].map((route) => quote(hideSecretsInRoute(route)));
    const reason = `The ${nameOf(link)} now leads to ${now}, and no longer to ${was}.`;
    const judgement = { ...judged.judgement, verdict: 'PASS' as const, reason, advice: undefined };
    return { ...judged, judgement };
  }
  return judged;
}
