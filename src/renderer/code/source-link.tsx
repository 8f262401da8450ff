import { SquareArrowOutUpRight } from 'lucide-react';
import type { Source } from '../../shared/check.ts';
import { baseName, nameSource } from '../../shared/file-names.ts';
import { setUi } from '../state/ui.ts';
import { IconButton } from '../ui/button.tsx';
import { usePage } from '../work/work.ts';
import { lineOf, useEditor } from './sources.ts';

/** Leads to a line in the diff, if it is there, and in the editor. */
export function SourceLink({ source, onPick }: { source: Source; onPick: () => void }) {
  const { files, project } = usePage();
  const openEditor = useEditor();
  const edit = () => openEditor(source.file, source.line);
  function show() {
    onPick();
    setUi({ codeOpen: true });
  }
  const isInDiff = files.some((file) => lineOf(source, file, project));
  return (
    <span className="source">
      <button className="link clip" title={nameSource(source)} onClick={isInDiff ? show : edit}>
        {nameSource({ ...source, file: baseName(source.file) })}
      </button>
      <IconButton
        icon={SquareArrowOutUpRight}
        label={`Open ${nameSource(source)} in your editor`}
        onClick={edit}
      />
    </span>
  );
}
