import { ChevronDown, ChevronUp } from 'lucide-react';
import { baseName } from '../../shared/file-names.ts';
import { count } from '../../shared/text.ts';
import type { FileDiff } from '../../shared/turn.ts';
import { setUi, useUi } from '../state/ui.ts';
import { useCommand } from '../state/use-command.ts';
import { Tip } from '../ui/button.tsx';
import './code.css';
import { EditedFile } from './edited-file.tsx';

/** With more lines than this in all, the files begin folded, as a list to choose from. */
const MOST_LINES_UNFOLDED = 150;

/** A turn's diffs. They have the room that the picture leaves, until the user asks for more. */
export function Code({ files, alone }: { files: FileDiff[]; alone: boolean }) {
  const open = useUi((ui) => ui.codeOpen);
  const toggle = () => setUi({ codeOpen: !open });
  useCommand('code', toggle);
  const lines = files.flatMap(({ hunks }) => hunks).reduce((n, hunk) => n + hunk.lines.length, 0);
  return (
    <section className="code" aria-label="Files" data-open={open} data-alone={alone}>
      {!alone && (
        <Tip command="code">
          <button className="code-bar" aria-expanded={open} onClick={toggle}>
            <strong>{count(files.length, 'file')} edited</strong>
            <span className="muted clip grow">
              {files.map(({ path }) => baseName(path)).join(', ')}
            </span>
            {open ? <ChevronDown /> : <ChevronUp />}
          </button>
        </Tip>
      )}
      <ul className="files" tabIndex={0}>
        {files.map((file) => (
          <EditedFile key={file.path} file={file} folded={lines > MOST_LINES_UNFOLDED} />
        ))}
      </ul>
    </section>
  );
}
