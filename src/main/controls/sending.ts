// A form that the browser sends in a way that its app cannot take.
import { type Click, type Effect, type Submission, TOKEN_FIELD } from '../../shared/controls.ts';
import { plain, quote } from '../../shared/text.ts';
import type { Subject } from '../check/subject.ts';
import { FRAMEWORKS } from '../frameworks/index.ts';
import type { ControlFault } from '../judge/dead-control.ts';
import { readGraph } from '../project/routes/graph.ts';
import { MARKUP, SHEET } from '../source/languages.ts';
import { codeWith, sureReaderOf } from '../source/server/field-readers.ts';
import { readSmall } from '../system/files.ts';
import type { Choice } from './choose.ts';

const dead = (what: string): ControlFault => ({ what, isSure: true });

export async function findSendingFault(
  subject: Subject,
  { failure, on, steps }: Choice,
  was?: Click,
  now?: Click,
): Promise<ControlFault | undefined> {
  const sent = now?.submission;
  if (!sent || sent.by === 'script') return undefined;
  const old = was?.submission;
  // By a later turn the before has the fault too.
  const stands = failure?.outcome === 'dead';
  const isNew = !steps.before && !!on.before;

  if (sent.by === 'post') {
    const isNewly = (test: (each: Submission) => unknown) =>
      test(sent) && (isNew || stands || (old && (old.by !== 'post' || !test(old))));
    if (isNewly(({ lostFile }) => lostFile))
      return dead(
        `sends only the name of the file in ${quote(sent.lostFile!, 40)}, since its form lacks enctype="multipart/form-data"`,
      );
    return isNewly(lacksToken) && (await demandsToken(subject))
      ? dead('sends its form without the CSRF token that the server asks for')
      : undefined;
  }

  const wasScripted = old
    ? old.by === 'script'
    : !was?.leavesPage && was?.effects.some(({ kind }) => /^(?:shows|hides|sends)$/.test(kind));
  const wasPosted = old?.by === 'post' || (stands && failure.before?.some(isSending));
  const isBare = !sent.hasMethod && !sent.hasAction;
  if (isBare && (wasScripted || (isNew && sent.hasHandler) || (stands && !wasPosted)))
    return dead('loads the page anew, since no script stops the browser from sending its form');
  if (!wasPosted) return undefined;
  if (!sent.hasMethod) return dead('sends its form by GET, since that lacks method="post"');
  const reader = await bodyReaderOf(subject, now);
  return reader === undefined ? undefined : dead(`now sends its form by GET, but ${reader}`);
}

const isSending = ({ kind }: Effect): boolean => kind === 'sends';

const lacksToken = ({ isOwn, hidden }: Submission): boolean =>
  isOwn && !hidden.some((name) => TOKEN_FIELD.test(name));

/** Says which code still looks for one of a form's fields in the body, unless the turn has edited the server. */
async function bodyReaderOf({ place: { project }, turnLines }: Subject, { fields }: Click) {
  const isUi = (file: string) => MARKUP.test(file) || SHEET.test(file);
  if (!project.marked || !(await turnLines).keys().every(isUi)) return undefined;
  const { code } = await readGraph(project.root, []);
  for (const { name } of fields.filter((each) => each.isSent && /^\w+$/.test(each.name))) {
    const reader = sureReaderOf(code, name);
    if (reader && !sureReaderOf(code, name, 'query'))
      return `${plain(reader, 200)} reads ${quote(name, 40)} only from a POST`;
  }
  return undefined;
}

async function demandsToken({ place: { project }, turnLines }: Subject): Promise<boolean> {
  if (!project.marked) return false;
  const { code } = await readGraph(project.root, []);
  const edited = [...(await turnLines).keys()].map((file) => readSmall(file));
  return FRAMEWORKS.some(
    ({ tokenGuard }) =>
      tokenGuard &&
      codeWith(code, tokenGuard.on) &&
      !edited.some((text) => tokenGuard.exempt.test(text)),
  );
}
