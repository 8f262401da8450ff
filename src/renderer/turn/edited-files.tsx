import { ChevronRight, SquareArrowOutUpRight } from 'lucide-react';
import { useState } from 'react';
import { linesOf, DIFF_SIGNS } from '../../shared/diff-lines.ts';
import { relativePath } from '../../shared/file-names.ts';
import { WITHHELD_LABELS } from '../../shared/labels.ts';
import type { FileDiff, Turn } from '../../shared/turn.ts';
import { useAction } from '../state/api.ts';
import { IconButton } from '../ui/button.tsx';
import { Section } from '../ui/section.tsx';
import { toast } from '../ui/toasts.tsx';
import './edited-files.css';

/** With more lines than this in all, the files begin folded, as a list to choose from. */
const MOST_LINES_UNFOLDED = 150;

export function EditedFiles({ turn, files }: { turn: Turn; files: FileDiff[] }) {
  const lines = files.flatMap(({ hunks }) => hunks).reduce((n, hunk) => n + hunk.lines.length, 0);
  return (
    <Section title="Files">
      <ul className="files">
        {files.map((file) => (
          <File key={file.path} turn={turn} file={file} folded={lines > MOST_LINES_UNFOLDED} />
        ))}
      </ul>
    </Section>
  );
}

function File({ turn, file, folded }: { turn: Turn; file: FileDiff; folded: boolean }) {
  const { path, status, withheld } = file;
  const [open, setOpen] = useState(!folded);
  const edit = useAction('file.edit', ({ opened }) => {
    if (!opened) toast('No editor was found, so the file is shown in its folder');
  });
  const hunks = file.hunks.map(linesOf);
  const name = relativePath(path, turn.project);
  const [added, removed] = (['added', 'removed'] as const).map(
    (kind) => hunks.flat().filter((line) => line.kind === kind).length,
  );
  const line = hunks[0]?.find(({ kind }) => kind !== 'same')?.number;
  return (
    <li>
      <header>
        {hunks.length > 0 ? (
          <button className="folds grow" aria-expanded={open} onClick={() => setOpen(!open)}>
            <ChevronRight />
            <code className="clip">{name}</code>
            {status !== 'edited' && <span className="muted">{status}</span>}
            {!!added && (
              <span className="toned" data-tone="good">
                +{added}
              </span>
            )}
            {!!removed && (
              <span className="toned" data-tone="bad">
                −{removed}
              </span>
            )}
          </button>
        ) : (
          <p className="grow">
            <code className="clip">{name}</code>
            <span className="muted">{withheld && WITHHELD_LABELS[withheld]}</span>
          </p>
        )}
        {status !== 'deleted' && (
          <IconButton
            icon={SquareArrowOutUpRight}
            label={`Open ${name} in your editor`}
            onClick={() => edit.mutate({ id: turn.id, path, line })}
          />
        )}
      </header>
      {open &&
        hunks.map((lines, index) => (
          <pre key={index} className="hunk selectable">
            {lines.map(({ kind, number, text }, at) => (
              <div key={at} data-line={kind}>
                <span>
                  {number} {DIFF_SIGNS[kind]}
                </span>
                {text}
              </div>
            ))}
          </pre>
        ))}
    </li>
  );
}
