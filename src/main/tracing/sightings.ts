// Which of the edited files a check's views showed. A file is unseen only on evidence.
import path from 'node:path';
import { plain } from '../../shared/text.ts';
import { isTurnedAway } from '../before/login-wall.ts';
import { LOGIN_PAGE } from '../capture/web/saved-login.ts';
import type { FileLines } from '../project/changes/turn-texts.ts';
import { MARKUP, SHEET } from '../source/languages.ts';
import { readSmall } from '../system/files.ts';
import { shownRouteOf } from '../views/view.ts';
import { sightComponent } from './components.ts';
import type { Coverage } from './coverage.ts';
import { findHiddenLines, type HiddenLines } from './hidden-lines.ts';
import { editedLiterals, movesLiterals, sightLiterals, sightMarkup } from './literals.ts';
import { type Screens, screensOf, type SeenView, type Sighting, treesIn } from './screens.ts';
import type { SourceMaps } from './source-maps.ts';
import { editedRules, sightRules } from './style-rules.ts';

export interface EditedFile {
  file: string;
  /** Its project's folder. */
  root: string;
  lines?: FileLines;
  /** Those of them that earlier checks have yet to show, if they showed some. */
  owed?: number[];
}

/** A file with no other field is one of which Glance cannot tell. */
export interface FileSighting {
  file: string;
  isShown?: true;
  whyUnseen?: string;
  /** What is left unseen of a file that is not unseen as a whole. */
  hidden?: HiddenLines;
}

const ELEMENTS_UNSEEN = 'No view has an element that it draws.';
const RULES_UNSEEN = 'No view has an element that its edited rules match.';
const WORDS_UNSEEN = 'No view has what the edit wrote in it.';

const onlyLoginShown = (route: string): string =>
  `${plain(route, 200)} leads to a login page, which is all that was seen of it.`;

/** A larger edit is a new file or a rewrite, of which the first words say enough. */
const MAX_LITERALS = 60;

/** A view that is opened signed out is meant to meet the login page. */
export const isBehindLogin = ({ view, after }: SeenView): boolean =>
  view.login !== false && isTurnedAway(view, after.signals.page);

export async function sightFiles(
  files: EditedFile[],
  views: SeenView[],
  { sourceMaps, coverage }: { sourceMaps: SourceMaps; coverage: Pick<Coverage, 'unrunIn'> },
): Promise<FileSighting[]> {
  if (files.length === 0) return [];
  const screens = await Promise.all(views.map(screensOf));
  // A phone has no tree, and one that was cut may lack the very element.
  const isWhole = screens.every(({ after }) => after && !after.cut);
  const walled = views.filter(isBehindLogin);
  const isOnlyWall =
    walled.length > 0 &&
    views.every((view) => walled.includes(view) || view.judgement.verdict === 'NO_CHANGE');

  const isUnchanged = views.every(({ judgement }) => judgement.verdict === 'NO_CHANGE');

  const sightWhole = (edited: EditedFile & { text: string }): FileSighting => {
    const { file, root } = edited;
    const { sighting, why } = sight(edited, screens);
    if (sighting === 'shown') return { file, isShown: true };
    // A rule for every page, or the login page's own file, may well be what changed there.
    const mayBeOnWall = SHEET.test(file) || LOGIN_PAGE.test(path.relative(root, file));
    if (isOnlyWall && (sighting === 'unseen' || !mayBeOnWall)) {
      return { file, whyUnseen: onlyLoginShown(shownRouteOf(walled[0]!.view)) };
    }
    if (sighting === 'unseen') return { file, whyUnseen: why };
    // An edit may only delete, or print values. Its template is then known by the rest of its markup.
    const byMarkup = MARKUP.test(file) ? sightMarkup(edited, treesIn(screens)) : undefined;
    if (byMarkup === 'unseen' && isUnchanged) return { file, whyUnseen: ELEMENTS_UNSEEN };
    // With no before, no change can vouch for it.
    const hasBefore = screens.some(({ before }) => before);
    return byMarkup === 'shown' && !hasBefore ? { file, isShown: true } : { file };
  };

  const afters = screens.flatMap(({ after }) => after ?? []);
  return Promise.all(
    files.map(async (edited) => {
      const { file, lines, owed } = edited;
      const text = readSmall(file);
      if (!text || !isWhole) return { file };
      const whole = sightWhole({ ...edited, text });
      if (whole.whyUnseen || !lines) return whole;
      const unrun = await coverage.unrunIn(file);
      const hidden = await findHiddenLines(
        { file, text, ...lines, owed, unrun },
        afters,
        sourceMaps,
      );
      return hidden.lines.length > 0 ? { ...whole, hidden } : whole;
    }),
  );
}

function sight(
  edited: EditedFile & { text: string },
  screens: Screens[],
): { sighting: Sighting; why: string } {
  const { file, text, lines = { added: '', removed: '', addedAt: [] } } = edited;
  const trees = treesIn(screens);
  if (SHEET.test(file)) {
    const sighting = sightRules(file, editedRules(text, lines.addedAt), trees);
    return { sighting, why: RULES_UNSEEN };
  }
  const { added, removed } = editedLiterals(text, lines);
  const literals = { added: added.slice(0, MAX_LITERALS), removed: removed.slice(0, MAX_LITERALS) };
  if (MARKUP.test(file)) return { sighting: sightLiterals(literals, screens), why: WORDS_UNSEEN };

  const sighting = sightComponent(edited, trees);
  const isShown =
    sighting === 'unseen'
      ? movesLiterals(onlyWords(literals), screens)
      : (sighting ?? sightLiterals(literals, screens)) === 'shown';
  return { sighting: isShown ? 'shown' : sighting, why: ELEMENTS_UNSEEN };
}

/** Another edited file may well use the same classes. */
const onlyWords = ({ added, removed }: ReturnType<typeof editedLiterals>) => ({
  added: added.filter((each) => 'words' in each),
  removed: removed.filter((each) => 'words' in each),
});
