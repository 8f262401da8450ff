// Tells the user of edited code that a PASS may not have run. The agent is sent back only for code that reads a new form.
import type { JudgedViews } from '../check/judge-view.ts';
import * as say from '../check/sentences.ts';
import type { Subject } from '../check/subject.ts';
import type { Account } from '../session/events.ts';
import { CODE, SCRIPTED_MARKUP } from '../source/languages.ts';
import { readSmall } from '../system/files.ts';
import { changesCode, wordsIn } from '../tracing/edited-code.ts';
import { screensOf } from '../tracing/screens.ts';
import { linesInDoubt } from '../tracing/uncounted.ts';
import { isInert } from './pages.ts';

/** A file's `lines` are those that an earlier check left in doubt. */
export async function withDoubts(
  account: Account,
  files: Array<{ path: string; root: string; lines?: number[] }>,
  subject: Subject,
  { judged, unsent = [] }: JudgedViews,
): Promise<Account> {
  const edited = await subject.editedLines;
  const isPass = judged.some(({ judgement }) => judgement.verdict === 'PASS');
  const signs = {
    screens: await Promise.all(judged.map(screensOf)),
    requests: [
      ...subject.exchanges.map(({ request }) => request),
      ...judged.flatMap(({ after: { signals } }) =>
        signals.page?.url ? { url: signals.page.url } : [],
      ),
    ],
    shown: new Map(account.shown.map((file) => [file, edited.get(file)?.added ?? ''])),
    isOnlyCause: isPass && subject.files.filter((file) => !isInert(file)).length === 1,
  };
  const [shown, unseen] = [[...account.shown], [...account.unseen]];
  for (const { path: file, root, lines: owed } of files) {
    const edit = edited.get(file);
    const isCode = [CODE, SCRIPTED_MARKUP].some((kind) => kind.test(file)) && !isInert(file);
    if (!edit || !isCode || !changesCode(edit)) continue;
    if (!(isPass || owed) || unseen.some(({ path }) => path === file)) continue;
    if (await subject.coverage.unrunIn(file)) continue;
    // A form that takes no input only acts, as one that deletes does, and nobody is asked to send it.
    const form = unsent.find(({ fields }) => fields.some((name) => wordsIn(edit.added).has(name)));
    if (form && !account.shown.includes(file)) {
      unseen.push({ path: file, root, why: say.notSent(form.button) });
      continue;
    }
    const lines = linesInDoubt({ ...edit, file, text: readSmall(file) }, signs).filter(
      (line) => owed?.includes(line) ?? true,
    );
    if (lines.length === 0) shown.push(file);
    else unseen.push({ path: file, root, lines, why: say.mayNotHaveRun(lines), raised: true });
  }
  return { ...account, shown, unseen };
}
