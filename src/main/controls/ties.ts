// How closely a control is tied to the edit, by who drew it and by what the edit's lines name.
import path from 'node:path';
import type { CodePlace } from '../../shared/origins.ts';
import type { JudgedView } from '../check/judge-view.ts';
import type { Subject } from '../check/subject.ts';
import type { FileLines } from '../project/changes/turn-texts.ts';
import { hopsFrom, readGraph } from '../project/routes/graph.ts';
import { nameIn } from '../project/routes/listing.ts';
import { COMPONENT, MARKUP, SHEET } from '../source/languages.ts';
import { publicFilesFor } from '../source/served-files.ts';
import { readSmall } from '../system/files.ts';
import { fileOf, sourceMapper } from '../tracing/code-places.ts';
import { editedLiterals, sightLiterals } from '../tracing/literals.ts';
import { screensOf } from '../tracing/screens.ts';
import { sightFiles } from '../tracing/sightings.ts';
import * as code from './edited-code.ts';
import { type Control, wordsOf } from './page-controls.ts';

/** The higher, the sooner a control is tried. One below `new` is only a guess. */
export const TIES = {
  failed: 100,
  seemsBroken: 90,
  opensEdit: 80,
  atEditedLine: 75,
  rewired: 70,
  namedByEdit: 60,
  besideEdit: 55,
  inEditedFile: 50,
  namedAfterFile: 49,
  new: 44,
  inUser: 40,
  namedByScript: 30,
  inSibling: 20,
  opensSomething: 1,
};

const SCRIPT = /\.[cm]?[jt]s$/i;
const MAX_FILES = 20;
const MAX_HOPS = 3;
/** A shorter word is a part of other names by chance. */
const SHORTEST_NAME = 5;
/** A control's attributes and children take about this many lines. */
const SPAN = 6;

interface Edit {
  file: string;
  text: string;
  lines?: FileLines;
  /** The functions and values that it changed. */
  declared: string[];
  /** It may alter what a control does, or what it wrote is on no view. */
  mayAct: boolean;
  isShown: boolean;
  isUnseen: boolean;
}

export interface Ties {
  /** Some of the edit is on no view, so more controls are worth a try. */
  isSeeking: boolean;
  /** All of it is. */
  isUnchanged: boolean;
  of(control: Control): Promise<number>;
}

export async function tiesOf(subject: Subject, views: JudgedView[]): Promise<Ties> {
  const isUnchanged = views.every(({ judgement }) => judgement.verdict === 'NO_CHANGE');
  const edits = await readEdits(subject, views, isUnchanged);
  const acting = edits.filter(({ mayAct }) => mayAct);
  const scripts = touchedScripts(subject, edits, views);
  const users = await usersOf(subject, acting);
  const sourceOf = sourceFinder(subject);

  const byCode = async (control: Control) => {
    const label = wordsOf(control.element);
    // A library's component tells of its own file, not of the line that uses it.
    if (label && acting.some(({ lines }) => lines && code.quotes(lines.added, label)))
      return TIES.atEditedLine;
    const sources = acting.length > 0 ? await Promise.all(control.places.map(sourceOf)) : [];
    const bySource = sources.flatMap((source) => {
      if (!source) return [];
      const edit = acting.find(({ file }) => file === source.file);
      if (!edit) return users.get(source.file) ?? 0;
      return isAtEdit(edit, source.line) ? TIES.atEditedLine : TIES.inEditedFile;
    });
    if (bySource.length > 0) return Math.max(...bySource);
    const isWritten = ({ file, text }: Edit) =>
      COMPONENT.test(file) && label && text.replace(/\s*([<>])\s*/g, '$1').includes(`>${label}<`);
    const isNamed = (text: string, words: Set<string>) =>
      control.names.some((name) => words.has(name)) ||
      new RegExp(`['"\` ]${control.element.tag.replace(/\W/g, '.')}['"\`]`).test(text);
    if (scripts.some(({ near, nearWords }) => isNamed(near, nearWords))) return TIES.namedByEdit;
    if (acting.some(isWritten)) return TIES.inEditedFile;
    if (scripts.some(({ text, words }) => isNamed(text, words))) return TIES.namedByScript;
    // The script's own controls may be in what it opens.
    return scripts.length > 0 && control.opens ? TIES.opensSomething : 0;
  };
  const sought = edits.filter(({ isShown }) => isUnchanged || !isShown);
  const of = async (control: Control) =>
    Math.max(
      await byCode(control),
      sought.some(({ file }) => isNamedAfter(control, file)) ? TIES.namedAfterFile : 0,
    );
  return { isSeeking: isUnchanged || edits.some(({ isUnseen }) => isUnseen), isUnchanged, of };
}

async function readEdits(subject: Subject, views: JudgedView[], isUnchanged: boolean) {
  const { root } = subject.place.project;
  const all = await subject.editedLines;
  const files = subject.files
    .slice(-MAX_FILES)
    .map((file) => ({ file, root, lines: all?.get(file) }));
  const [sightings, screens] = await Promise.all([
    sightFiles(files, views),
    Promise.all(views.map(screensOf)),
  ]);
  return files.map(({ file, lines }, index): Edit => {
    const text = readSmall(file);
    const { isShown = false, whyUnseen } = sightings[index]!;
    const written = lines && COMPONENT.test(file) ? editedLiterals(text, lines).added : [];
    const hidesWords = written.some(
      (each) =>
        'words' in each && sightLiterals({ added: [each], removed: [] }, screens) === 'unseen',
    );
    const hasCode = !SHEET.test(file) && !MARKUP.test(file) && (!lines || code.changesCode(lines));
    const isUnseen = whyUnseen !== undefined;
    const mayAct = isUnchanged || isUnseen || hidesWords || hasCode;
    const declared = mayAct && lines ? code.declaredAt(file, text, lines.addedAt) : [];
    return { file, text, lines, declared, isShown, isUnseen, mayAct };
  });
}

/** As a button "Settings", or one that calls `showSettingsDialog`, is after `SettingsDialog.tsx`. */
export function isNamedAfter({ element, calls }: Control, file: string): boolean {
  const bare = (text = '') => text.toLowerCase().replace(/[^\p{L}]/gu, '');
  const stem = bare(path.parse(file.replace(/[\\/]index\.\w+$/, '')).name);
  const holds = (whole: string, part: string) =>
    part.length >= SHORTEST_NAME && whole.includes(part);
  // The words may come in another order, as in "Invite user" and `users-invite-dialog.tsx`.
  const words =
    wordsOf(element)
      ?.toLowerCase()
      .match(/\p{L}{3,}/gu) ?? [];
  const hasAllWords =
    words.join('').length >= SHORTEST_NAME && words.every((word) => stem.includes(word));
  return (
    hasAllWords ||
    holds(stem, bare(wordsOf(element))) ||
    calls.some((name) => holds(bare(name), stem))
  );
}

/** Whether a control's own lines were edited, or use something whose lines were. */
function isAtEdit({ text, lines, declared }: Edit, line?: number): boolean {
  if (!lines || !line) return false;
  if (lines.addedAt.some((at) => at >= line && at < line + SPAN)) return true;
  const used = code.wordsIn(
    text
      .split('\n')
      .slice(line - 1, line + SPAN)
      .join('\n'),
  );
  return declared.some((name) => used.has(name));
}

/** The scripts that were edited, and those that name something which the markup has lost. */
function touchedScripts({ place }: Subject, edits: Edit[], views: JudgedView[]) {
  const lost = edits.flatMap(({ file, lines }) =>
    lines && MARKUP.test(file) ? code.lostHooks(lines) : [],
  );
  const loaded =
    lost.length > 0 ? views.flatMap((each) => each.after.signals.page?.loaded ?? []) : [];
  const others = [...new Set(loaded)]
    .filter((url) => /\.m?js(?:\?|$)/.test(url) && !/node_modules|\.min\./.test(url))
    .slice(0, MAX_FILES)
    .flatMap((url) => publicFilesFor(url, place.project.root))
    .map((file) => ({ text: readSmall(file), edited: undefined }));
  const own = edits.flatMap(({ file, text, lines, mayAct }) => {
    if (SCRIPT.test(file)) return { text, edited: mayAct ? (lines?.addedAt ?? []) : undefined };
    if (!MARKUP.test(file) && !file.endsWith('.astro')) return [];
    const isEdited = lines && code.changesScript(text, lines);
    return { text: code.scriptsIn(text), edited: isEdited ? lines.addedAt : undefined };
  });

  return [...own, ...others].flatMap(({ text, edited }) => {
    const namesLost = (line: string) => lost.some((name) => code.wordsIn(line).has(name));
    const naming = text.split('\n').flatMap((line, at) => (namesLost(line) ? at + 1 : []));
    if (!edited && naming.length === 0) return [];
    const near = code.withHeads(text, [...(edited ?? []), ...naming]);
    return { text, words: code.wordsIn(text), near, nearWords: code.wordsIn(near) };
  });
}

/** The files whose controls may lead to an edited file that draws nothing yet, each with its tie. */
async function usersOf({ place: { project } }: Subject, acting: Edit[]) {
  const hidden = acting.filter(({ isShown, file }) => !isShown && !MARKUP.test(file));
  const ties = new Map<string, number>();
  if (hidden.length === 0 || !project.marked) return ties;
  const names = hidden.map(({ file }) => nameIn(project.root, file));
  const { users } = await readGraph(project.root, names);
  const note = (name: string, tie: number) => {
    const file = path.join(project.root, name);
    ties.set(file, Math.max(tie, ties.get(file) ?? 0));
  };
  for (const [index, name] of names.entries()) {
    const hops = [...hopsFrom(name, users)].filter(([, count]) => count <= MAX_HOPS);
    for (const [user, count] of hops) note(user, TIES.inUser - 5 * count);
    if (!hidden[index]!.isUnseen) continue;
    // A drawer and its button are often two files that a third puts together.
    const near = hops.filter(([, count]) => count === 1 || count === 2);
    for (const [used, by] of users) {
      for (const [user, count] of near)
        if (by.has(user)) note(used, TIES.inSibling + 5 - 5 * count);
    }
  }
  return ties;
}

function sourceFinder({ app, place, files }: Subject) {
  const throughMap = sourceMapper(app);
  return async (raw: CodePlace) => {
    const served = fileOf(raw.file, place.project.root, files);
    if (served && !files.includes(served) && COMPONENT.test(served)) return { file: served };
    const mapped = raw.column === undefined ? raw : await throughMap(raw);
    const file = (mapped && fileOf(mapped.file, place.project.root, files)) ?? served;
    return file === undefined ? undefined : { file, line: mapped?.line };
  };
}
