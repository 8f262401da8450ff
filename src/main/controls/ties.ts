// How closely a control is tied to the edit, by who drew it and by what the edit's lines name.
import path from 'node:path';
import { THEME_SWITCH } from '../../shared/theme-switch.ts';
import { stemOf } from '../../shared/file-names.ts';
import type { CodePlace } from '../../shared/origins.ts';
import type { Tree } from '../../shared/tree.ts';
import { type JudgedView, showsNoChange } from '../check/judge-view.ts';
import type { Subject } from '../check/subject.ts';
import { isNamedAfter } from '../judge/no-change/undrawn.ts';
import type { FileLines } from '../project/changes/turn-texts.ts';
import { hopsFrom, readGraph } from '../project/routes/graph.ts';
import { nameIn } from '../project/routes/listing.ts';
import { COMPONENT, MARKUP, SHEET } from '../source/languages.ts';
import { publicFilesFor } from '../source/served-files.ts';
import { readSmall } from '../system/files.ts';
import { withHeads } from '../tracing/code-blocks.ts';
import { fileOf } from '../tracing/code-places.ts';
import * as code from '../tracing/edited-code.ts';
import { sightFiles } from '../tracing/sightings.ts';
import { plainWords } from '../tracing/written-markup.ts';
import { declaredAt, stateIn, stateRound, submitHandlersIn, withCallers } from './callers.ts';
import { leftBehindFinder } from './left-behind.ts';
import { hooksLostBy } from './lost-hooks.ts';
import { type Control, wordsOf } from './page-controls.ts';

/** The higher, the sooner a control is tried. One below `new` is only a guess. */
export const TIES = {
  failed: 100,
  seemsBroken: 90,
  opensEdit: 80,
  atEditedLine: 75,
  rewired: 70,
  callsEdit: 68,
  namedByEdit: 60,
  feedsEdit: 58,
  switchesTheme: 56,
  besideEdit: 55,
  inEditedFile: 50,
  namedAfterFile: 49,
  new: 44,
  setsCondition: 42,
  inUser: 40,
  namedByScript: 30,
  inSibling: 20,
  opensSomething: 1,
};

const SCRIPT = /\.[cm]?[jt]s$/i;
const MAX_FILES = 20;
const MAX_HOPS = 3;
/** How many of a control's ancestors may tell for whom a package drew it. */
const MAX_ANCESTORS = 4;
/** A control's attributes and children take about this many lines. */
const SPAN = 6;

interface Edit {
  file: string;
  text: string;
  lines?: FileLines;
  /** The functions and values that it changed. */
  declared: string[];
  /** The variables that its lines read, or used to. */
  state: Set<string>;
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
  /** Whether a page still uses a name that the edit took away. */
  isLeftBehind(page: Tree): boolean;
}

export async function tiesOf(subject: Subject, views: JudgedView[]): Promise<Ties> {
  const isUnchanged = showsNoChange(views);
  const edits = await readEdits(subject, views, isUnchanged);
  const acting = edits.filter(({ mayAct }) => mayAct);
  const scripts = touchedScripts(subject, edits, views);
  const { users, names } = await waysTo(subject, acting);
  const sourceOf = sourceFinder(subject);
  const filesOfOwners = (owners: string[]): Array<{ file: string; line?: number }> =>
    [...acting.map(({ file }) => file), ...users.keys()]
      .filter((file) => owners.some((name) => plainWords(name) === plainWords(stemOf(file))))
      .map((file) => ({ file }));
  const sourcesOf = async (control: Control) => {
    const own = (await Promise.all(control.places.map(sourceOf))).filter(Boolean);
    if (own.length === 0 && control.owners) return filesOfOwners(control.owners);
    // A menu's toggle is often the app's wrapper of a package's, so one file further out counts too.
    const wanted = (own.length > 0 ? 0 : 1) + (control.opens && control.drawnFor ? 1 : 0);
    if (wanted === 0) return own;
    const outer = await Promise.all(outerPlacesOf(control).map(sourceOf));
    return [...own, ...outer.filter(Boolean).slice(0, wanted)];
  };

  const byCode = async (control: Control) => {
    const label = wordsOf(control.element);
    // A library's component tells of its own file, not of the line that uses it.
    if (label && acting.some(({ lines }) => lines && code.quotes(lines.added, label)))
      return TIES.atEditedLine;
    const sources = acting.length > 0 ? await sourcesOf(control) : [];
    const bySource = sources.flatMap((source) => {
      if (!source) return [];
      const edit = acting.find(({ file }) => file === source.file);
      if (!edit) return users.get(source.file) ?? 0;
      if (isAtEdit(edit, source.line)) return TIES.atEditedLine;
      if (control.submits && submitHandlersIn(edit.text).some((it) => edit.declared.includes(it)))
        return TIES.callsEdit;
      return control.calls?.some((name) => edit.state.has(name))
        ? TIES.feedsEdit
        : TIES.inEditedFile;
    });
    if (bySource.length > 0) return Math.max(...bySource);
    const isWritten = ({ file, text }: Edit) =>
      COMPONENT.test(file) &&
      (control.calls?.some((name) => code.handlesWith(text, name)) ||
        (label &&
          (code.quotes(text, label) ||
            text.replace(/\s*([<>])\s*/g, '$1').includes(`>${label}<`))));
    const hooks = [...control.names, ...hooksLostBy(control)];
    const isNamed = (text: string, words: Set<string>) =>
      hooks.some((name) => words.has(name)) ||
      new RegExp(`['"\` ]${control.element.tag.replace(/\W/g, '.')}['"\`]`).test(text);
    if (scripts.some(({ near, nearWords }) => isNamed(near, nearWords))) return TIES.namedByEdit;
    if (acting.some(isWritten)) return TIES.inEditedFile;
    if (scripts.some(({ text, words }) => isNamed(text, words))) return TIES.namedByScript;
    // The script's own controls may be in what it opens.
    return scripts.length > 0 && control.opens ? TIES.opensSomething : 0;
  };
  const sought = edits.filter(({ isShown }) => isUnchanged || !isShown);
  const needsTheme =
    !isUnchanged &&
    !hasShownBothThemes(views) &&
    edits.some(({ lines }) => lines && code.writesColour(lines));
  const of = async (control: Control) =>
    Math.max(
      needsTheme && switchesTheme(control) ? TIES.switchesTheme : 0,
      await byCode(control),
      ...(control.calls ?? []).map((name) => names.get(name) ?? 0),
      sought.some(({ file }) => isNamedAfter(file, wordsOf(control.element), control.calls))
        ? TIES.namedAfterFile
        : 0,
    );
  const isSeeking = isUnchanged || edits.some(({ isUnseen }) => isUnseen);
  return {
    isSeeking,
    isUnchanged,
    of,
    isLeftBehind: await leftBehindFinder(subject.place.project, acting),
  };
}

/** A page may ask for the system's theme and then go by its own setting, which may be dark too. */
const hasShownBothThemes = (views: JudgedView[]): boolean =>
  views.some(
    ({ view, after }) =>
      view.scheme &&
      views.every((each) => each.view.scheme ?? each.after.frame.id !== after.frame.id),
  );

const switchesTheme = ({ calls = [], names, tree, node }: Control): boolean =>
  calls.includes('dark') ||
  THEME_SWITCH.test([calls, names].join()) ||
  tree.hidden.some(({ opener, hasThemeSwitch }) => opener === node && hasThemeSwitch);

async function readEdits(subject: Subject, views: JudgedView[], isUnchanged: boolean) {
  const { root } = subject.place.project;
  const all = await subject.editedLines;
  const files = subject.files
    .slice(-MAX_FILES)
    .map((file) => ({ file, root, lines: all.get(file) }));
  const sightings = await sightFiles(files, views, subject);
  return files.map(({ file, lines }, index): Edit => {
    const text = readSmall(file);
    const { isShown = false, whyUnseen, hidden } = sightings[index]!;
    const hasCode = !SHEET.test(file) && !MARKUP.test(file) && (!lines || code.changesCode(lines));
    const isUnseen = whyUnseen !== undefined || !!hidden?.isMost;
    const mayAct = isUnchanged || isUnseen || !!hidden || hasCode;
    const declared = mayAct && lines ? declaredAt({ file, text }, lines.addedAt) : [];
    const state = new Set(mayAct && lines ? stateIn(`${lines.added}\n${lines.removed}`) : []);
    return { file, text, lines, declared, state, isShown, isUnseen, mayAct };
  });
}

/** Where the components round a control are used, or failing that, where its ancestors are written. */
function outerPlacesOf({ drawnFor = [], tree: { nodes, origins }, element }: Control): CodePlace[] {
  const places = [];
  for (let at = element.parent; at >= 0 && places.length < MAX_ANCESTORS; at = nodes[at]!.parent)
    places.push(origins?.places[origins.ofNodes[at]!]);
  return [...drawnFor, ...places.flatMap((place) => place ?? [])];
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
    const near = withHeads(text, [...(edited ?? []), ...naming]);
    return { text, words: code.wordsIn(text), near, nearWords: code.wordsIn(near) };
  });
}

/**
 * The ways to an edit, each with its tie: the files that use one which draws nothing yet, and the
 * names that a handler would have in its code.
 */
async function waysTo({ place: { project } }: Subject, acting: Edit[]) {
  const ways = { users: new Map<string, number>(), names: new Map<string, number>() };
  const edits = acting.filter(
    ({ file, isShown, declared }) => !MARKUP.test(file) && (!isShown || declared.length > 0),
  );
  if (edits.length === 0 || !project.marked) return ways;
  const names = edits.map(({ file }) => nameIn(project.root, file));
  const { users, code: sources } = await readGraph(project.root, names);
  const raise = (ties: Map<string, number>, key: string, tie: number) =>
    ties.set(key, Math.max(tie, ties.get(key) ?? 0));
  const note = (name: string, tie: number) => raise(ways.users, path.join(project.root, name), tie);
  for (const [index, name] of names.entries()) {
    const hops = [...hopsFrom(name, users)].filter(([, count]) => count <= MAX_HOPS);
    const { file, declared, isShown, isUnseen } = edits[index]!;
    const texts = hops
      .slice(0, MAX_FILES)
      .map(([user]) => ({ file: user, text: sources.text(user) }));
    for (const [at, caller] of withCallers(declared, texts).entries())
      raise(ways.names, caller, TIES.callsEdit - Math.min(2 * at, 6));
    if (isShown) continue;
    const state = texts.flatMap(({ text }) => stateRound(text, stemOf(file)));
    for (const setter of withCallers(state, texts))
      raise(ways.names, setter, TIES.setsCondition - (state.includes(setter) ? 0 : 2));
    for (const [user, count] of hops) note(user, TIES.inUser - 5 * count);
    if (!isUnseen) continue;
    // A drawer and its button are often two files that a third puts together.
    const near = hops.filter(([, count]) => count === 1 || count === 2);
    for (const [used, by] of users) {
      for (const [user, count] of near)
        if (by.has(user)) note(used, TIES.inSibling + 5 - 5 * count);
    }
  }
  return ways;
}

function sourceFinder({ sourceMaps, place, files }: Subject) {
  return async (raw: CodePlace) => {
    const served = fileOf(raw.file, place.project.root, files);
    if (served && !files.includes(served) && COMPONENT.test(served)) return { file: served };
    const mapped = await sourceMaps.trace(raw);
    const file = (mapped && fileOf(mapped.file, place.project.root, files)) ?? served;
    return file === undefined ? undefined : { file, line: mapped?.line };
  };
}
