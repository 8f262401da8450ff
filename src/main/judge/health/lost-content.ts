// A page whose content is gone, though nothing threw past the app: it caught a crash, or lost a route.
import type { PageSignals } from '../../../shared/signals.ts';
import { newErrors } from './console.ts';
import { errorScreen, type Problem } from './problem.ts';

/** A page that lost this share of its words is another page. */
const REPLACED = 0.6;
/** A part of the page is gone when it is shorter by this share, or by so many words. */
const SHORTER = { share: 0.3, words: 20 };

/** What frameworks say on the console of code that works, in development. */
const ADVICE =
  /^Warning:|\[Vue warn\]|unique "key" prop|same key|deprecat|hydrat|does not recognize the|Invalid DOM property|non-boolean attribute|cannot be a (?:child|descendant) of|React DevTools/i;
const THROWN = /\b\w*(?:Error|Exception)\b|error boundary|error occurred/;
const APOLOGY =
  /\b(?:went wrong|oops|error|failed|crashed|sorry|try again|unavailable|(?:could|did|can) ?(?:not|n[’']?t)|unable to)\b/i;
const NOT_FOUND =
  /^(?:error )?404\b(?!\s*[\d,.]*\s*(?:results|items))|\bpage (?:was |could |can ?)?not (?:be )?found\b|^not found\W*$|\bpage (?:does not|doesn[’']t) exist\b/i;
/** A page that says "not found" among more lines than this has other things to show. */
const LINES_OF_A_NOTICE = 8;

/** A new error on the console together with content that is gone. */
export function findCaughtCrash(page: PageSignals, before: PageSignals): Problem | undefined {
  const errors = newErrors(page, before).filter((message) => !ADVICE.test(message));
  if (errors.length === 0) return undefined;
  const thrown = errors.find((message) => THROWN.test(message));
  const { had, lost, shorter } = lossOf(page, before);
  const isGone =
    lost > 0 &&
    (lost >= REPLACED * had ||
      newLines(page, before).some((line) => APOLOGY.test(line)) ||
      (thrown !== undefined && shorter >= Math.min(SHORTER.share * had, SHORTER.words)));
  if (!isGone) return undefined;
  const what = 'Content is gone from the page, which logged a new error';
  return errorScreen(what, thrown ?? errors[0], errors.join('\n'));
}

/** A page that was there, and whose status now says that it is not. */
export function findLostPage(page: PageSignals, before: PageSignals): Problem | undefined {
  if (!isMissing(page) || !wasThere(before, page)) return undefined;
  const text = page.text.map((line) => line.text).join('\n');
  return errorScreen(`The page was there before the edit, and is now a ${page.status}`, '', text);
}

/** The same in a single-page app, which can only say so in words. Those may be among the `meant` ones. */
export function findNotFoundNotice(
  page?: PageSignals,
  before?: PageSignals,
  meant = '',
): Problem | undefined {
  const notice = page && before && wasThere(before, page) && notFoundNotice(page, before);
  return notice && !meant.toLowerCase().includes(notice.toLowerCase())
    ? errorScreen('The page was there before the edit, and now says', notice)
    : undefined;
}

const wasThere = (before: PageSignals, page: PageSignals): boolean =>
  (before.status ?? 200) < 400 &&
  !before.unreachable &&
  !before.overlay &&
  !notFoundNotice(before, page);

/** Whether the page was not found before the edit, and is now. */
export function isNewPage(page?: PageSignals, before?: PageSignals): boolean {
  if (!page || !before || (page.status ?? 200) >= 400) return false;
  return isMissing(before) || notFoundNotice(before, page) !== undefined;
}

const isMissing = ({ status }: PageSignals): boolean => status === 404 || status === 410;

/** The line by which `page` says that it is not found, where `other` has content instead. */
function notFoundNotice(page: PageSignals, other: PageSignals): string | undefined {
  const lines = newLines(page, other);
  const { had, lost } = lossOf(page, other);
  const isReplaced = lost > 0 && lost >= Math.min(REPLACED * had, SHORTER.words);
  if (!isReplaced || lines.length > LINES_OF_A_NOTICE) return undefined;
  if (other.text.some(({ text }) => NOT_FOUND.test(text))) return undefined;
  return lines.find((line) => NOT_FOUND.test(line));
}

function newLines(page: PageSignals, before: PageSignals): string[] {
  const known = new Set(before.text.map(({ text }) => text));
  return page.text.map(({ text }) => text).filter((text) => !known.has(text));
}

/** In words: how many the page had, how many of those it lacks, and how many fewer it has. */
function lossOf(page: PageSignals, before: PageSignals) {
  const [was, now] = [wordsOnPage(before), wordsOnPage(page)];
  const left = Map.groupBy(now, (word) => word);
  const lost = was.filter((word) => left.get(word)?.pop() === undefined).length;
  return { had: was.length, lost, shorter: was.length - now.length };
}

const wordsOnPage = ({ text }: PageSignals): string[] =>
  text.flatMap((line) => line.text.toLowerCase().match(/[\u3000-\u9fff]|[\p{L}\p{N}]+/gu) ?? []);
