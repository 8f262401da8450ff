// A report as Markdown, short enough for a pull request, and whole without its pictures.
import type { Unseen } from '../../shared/check.ts';
import type { CheckEntry, Entry } from '../../shared/history.ts';
import { CHANGE_LABELS, OUTCOME_LABELS, VERDICT_LABELS } from '../../shared/labels.ts';
import { latestRenders, unseenIn } from '../../shared/outcome.ts';
import { count } from '../../shared/text.ts';
import type { TurnSummary } from '../../shared/turn.ts';
import { forUser } from '../../shared/user-wording.ts';
import type { Imaging } from '../imaging/client.ts';
import { SHEETS, subjectOf, toneAndLabelOf } from './entry.ts';
import {
  nameSource,
  type ToldView,
  unchangedViews,
  viewsOfCheck,
  viewsOfTurn,
} from './findings.ts';
import { pictureName } from './folder.ts';
import { block, code, text } from './markdown-text.ts';

const MAX_PICTURES = 5;
/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_LENGTH = 60_000;
const MORE = 'The rest is in `report.html`.';

type Part = string | false | undefined;

/** Collects the text of one report, and the pictures that it names. */
export class Markdown {
  readonly pictures: Uint8Array[] = [];
  readonly #imaging: Imaging;
  readonly #parts: string[] = [];

  constructor(imaging: Imaging) {
    this.#imaging = imaging;
  }

  toString(): string {
    let room = MAX_LENGTH;
    const parts = this.#parts.filter((part) => (room -= part.length + 2) > 0);
    return `${[...parts, ...(room > 0 ? [] : [MORE])].join('\n\n')}\n`;
  }

  async addTurn({ title, outcome, summary }: TurnSummary, entries: Entry[]): Promise<void> {
    this.#add(`## Glance: ${OUTCOME_LABELS[outcome]}`, `**${text(title)}**`, text(summary));
    this.#addUnseen(unseenIn(entries));
    for (const view of viewsOfTurn(entries)) await this.#addView(view);
    await this.addEntries(latestRenders(entries));
  }

  async addEntries(entries: Entry[]): Promise<void> {
    for (const entry of entries) {
      const [, label] = toneAndLabelOf(entry);
      this.#add(
        `## Glance: ${label}${entry.kind === 'media' ? `, ${text(subjectOf(entry))}` : ''}`,
      );
      if (entry.kind === 'check') await this.#addCheck(entry);
      else if (entry.kind === 'notice') this.#add(text(forUser(entry)));
      else {
        const { facts, warnings, sheet_png: file, kind } = entry.measurement;
        this.#add(facts && text(facts), list(warnings.map((warning) => text(warning.text))));
        if (!file) continue;
        await this.#addPicture(SHEETS[kind], () =>
          this.#imaging.call('smallSheet', { file, format: 'png' }),
        );
      }
    }
  }

  async #addCheck(entry: CheckEntry): Promise<void> {
    const { expected, error_text, unseen = [], warnings } = entry.check;
    this.#add(text(forUser(entry.check)), expected && `Expected: ${text(expected)}`);
    this.#add(error_text && block(error_text));
    this.#addUnseen(unseen);
    if (warnings.length > 0) this.#add('**Warnings**', list(warnings.map(text)));
    for (const told of viewsOfCheck(entry))
      if (told.view.verdict !== 'NO_CHANGE') await this.#addView(told);
    const same = unchangedViews(entry);
    if (same.length > 0)
      this.#add(`**${count(same.length, 'view')} unchanged:** ${text(same.join('; '))}`);
  }

  #addUnseen(unseen: Unseen[]): void {
    const items = unseen.map(({ file, route, why }) => `${code(file ?? route!)}: ${text(why)}`);
    if (items.length > 0) this.#add('**Not seen**', list(items));
  }

  async #addView({ view, name, found, alike }: ToldView): Promise<void> {
    const defects = found.defects.map(({ defect }) => defect);
    const items = [
      ...found.defects.map(({ number, defect }) => ({ number, line: text(defect.text) })),
      ...found.changes.map(({ number, change: { kind, text: said, source } }) => ({
        number,
        line: text(said ?? CHANGE_LABELS[kind]) + (source ? ` ${code(nameSource(source))}` : ''),
      })),
    ].sort((a, b) => a.number - b.number);
    const isListed = ['PASS', 'BROKEN'].includes(view.verdict) && items.length > 0;
    const reason = forUser(view);
    this.#add(
      `### ${text(name || 'The screen')}: ${VERDICT_LABELS[view.verdict]}`,
      isListed ? items.map(({ number, line }) => `${number}. ${line}`).join('\n') : text(reason),
      alike.length > 0 && `The same on ${text(alike.join('; '))}.`,
    );
    await this.#addPicture(view.before_png ? 'Before and after' : 'The screen', () =>
      this.#imaging.call('pictureOfView', { view, defects, label: name, reason }),
    );
  }

  async #addPicture(alt: string, draw: () => Promise<Uint8Array>): Promise<void> {
    if (this.pictures.length === MAX_PICTURES) return;
    const png = await draw().catch(() => {});
    this.#add(
      png
        ? `![${alt}](${pictureName(this.pictures.push(png))})`
        : 'Its picture is no longer on disk.',
    );
  }

  #add(...parts: Part[]): void {
    this.#parts.push(...parts.filter((part): part is string => !!part));
  }
}

const list = (items: string[]): string => items.map((item) => `- ${item}`).join('\n');
