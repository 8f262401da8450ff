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
  const stands =
    failure?.outcome === 'dead' && failure.after.some(({ kind }) => /sends|goes/.test(kind));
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
  const wasStopped = stands && !wasPosted && !failure.before?.some(({ kind }) => kind === 'goes');
  const reloads = isBare && (wasScripted || wasStopped || (isNew && sent.hasHandler));
  if (!reloads && !wasPosted) return undefined;
  const readers = await readersOf(subject, now);
  if (readers.some(({ query }) => query)) return undefined;
  if (reloads)
    return dead('loads the page anew, since no script stops the browser from sending its form');

  // The turn may have taught the server to read the query, in a way that names no field.
  const isUi = (file: string) => MARKUP.test(file) || SHEET.test(file);
  const isServerAsItWas = (await subject.turnLines).keys().every(isUi);
  if (!sent.hasMethod && (isServerAsItWas || !lacksToken(sent)))
    return dead('sends its form by GET, since that lacks method="post"');
  const { name, body } = (isServerAsItWas && readers.find((each) => each.body)) || {};
  if (!name || !body) return undefined;
  return dead(
    `now sends its form by GET, but ${plain(body, 200)} reads ${quote(name, 40)} only from a POST`,
  );
}

const isSending = ({ kind }: Effect): boolean => kind === 'sends';

const lacksToken = ({ isOwn, hidden }: Submission): boolean =>
  isOwn && !hidden.some((name) => TOKEN_FIELD.test(name));

/** For each field that was sent, a file that takes it from a request's body, and one from its query. */
async function readersOf({ place: { project } }: Subject, { fields }: Click) {
  if (!project.marked) return [];
  const { code } = await readGraph(project.root, []);
  return fields
    .filter(({ isSent, isHidden, name }) => isSent && !isHidden && /^\w+$/.test(name))
    .map(({ name }) => ({
      name,
      body: sureReaderOf(code, name),
      query: sureReaderOf(code, name, 'query'),
    }));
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
