import { ArrowRight } from 'lucide-react';
import { createElement, useRef, type ReactNode } from 'react';
import type { WindowResponse } from '../../shared/desktop.ts';
import type { Entry, NoticeEntry } from '../../shared/history.ts';
import { filesOfTurn, latestRenders, standingFailures } from '../../shared/outcome.ts';
import { proseOf, type Prose } from '../../shared/prose.ts';
import { count } from '../../shared/text.ts';
import { forUser } from '../../shared/user-wording.ts';
import { netViews } from '../../shared/views.ts';
import { useCommand } from '../state/use-command.ts';
import { Composer } from '../comments/composer.tsx';
import { Sent } from '../comments/sent.tsx';
import { Story } from '../inspector/story.tsx';
import { openItem } from '../review/reading.ts';
import { Section } from '../ui/section.tsx';
import { statusOf, type Status } from '../ui/status.tsx';
import { EditedFiles } from './edited-files.tsx';
import { MediaMade } from './media-made.tsx';
import { NetViews } from './net-views.tsx';
import './tiles.css';
import './turn.css';

interface Props {
  details: WindowResponse<'history.turn'>;
  /** The notice that led here, which is then told whatever has happened since. */
  notice?: NoticeEntry;
}

/** All of a turn on one page: what was asked, how it came out, and what changed. */
export function TurnBody({ details, notice }: Props) {
  const { turn, summary, entries, files, story, feedback } = details;
  const page = useRef<HTMLDivElement>(null);
  const scroll = (pages: number) => page.current?.scrollBy(0, pages * page.current.clientHeight);
  useCommand('pageDown', () => scroll(0.9));
  useCommand('pageUp', () => scroll(-0.9));
  useCommand('top', () => page.current?.scrollTo(0, 0));
  useCommand('bottom', () => page.current?.scrollTo(0, page.current.scrollHeight));

  const failures = standingFailures(entries);
  const told: string[] = [];
  const views = netViews(entries);
  const media = latestRenders(entries);
  const edited = filesOfTurn(files, entries);
  const rest = turn.prompt?.startsWith(summary.title)
    ? turn.prompt.slice(summary.title.length).trim()
    : turn.prompt;
  return (
    <div className="turn">
      <div ref={page} className="turn-page" tabIndex={0}>
        <header>
          <h2 className="selectable">{summary.title}</h2>
          {rest && (
            <p className="prompt selectable" tabIndex={0}>
              {rest}
            </p>
          )}
          <p className="muted">{tally(entries, edited.length)}</p>
        </header>
        <ul className="outcome" aria-label="Outcome">
          {notice && failures.length === 0 && !told.includes(notice.id) && (
            <Line {...statusOf(notice)}>{forUser(notice)}</Line>
          )}
          {failures.map((entry) => (
            <Line key={entry.id} {...statusOf(entry)} onOpen={() => openItem(entry.id)}>
              {forUser(entry.check)}
            </Line>
          ))}
          {failures.length === 0 && <Line {...statusOf(summary)}>{summary.summary}</Line>}
        </ul>
        <Sent feedback={feedback} />
        {views.length > 0 && <NetViews views={views} told={told} />}
        {media.length > 0 && <MediaMade media={media} />}
        {turn.reply && (
          <Section title="The agent's reply">
            <div className="prose selectable">{draw(proseOf(turn.reply))}</div>
          </Section>
        )}
        {edited.length > 0 && <EditedFiles turn={turn} files={edited} />}
        {story.length > 0 && <Story title="Step by step" story={story} folded />}
      </div>
      <Composer id={turn.id} sends />
    </div>
  );
}

function Line(props: Status & { onOpen?: () => void; children: ReactNode }) {
  const { icon: Icon, label, tone, onOpen, children } = props;
  const Tag = onOpen ? 'button' : 'p';
  return (
    <li data-tone={tone}>
      <Tag onClick={onOpen}>
        <Icon className="toned" />
        <span className={onOpen ? 'grow' : 'grow selectable'}>
          <strong>{label}.</strong> {children}
        </span>
        {onOpen && <ArrowRight />}
      </Tag>
    </li>
  );
}

function tally(entries: Entry[], files: number): string {
  const checks = entries.filter(({ kind }) => kind === 'check');
  const mended = checks.filter((entry) => entry.mended).length;
  return [
    files > 0 && `${count(files, 'file')} edited`,
    checks.length > 0 && count(checks.length, 'check'),
    mended > 0 && `${count(mended, 'failure')} mended`,
  ]
    .filter(Boolean)
    .join(' · ');
}

const draw = (prose: Prose[]): ReactNode[] =>
  prose.map((part, key) =>
    typeof part === 'string' ? part : createElement(part.tag, { key }, draw(part.children)),
  );
