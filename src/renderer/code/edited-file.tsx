import { ChevronRight, SquareArrowOutUpRight } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { DIFF_SIGNS, linesOf, type DiffLine } from '../../shared/diff-lines.ts';
import { relativePath } from '../../shared/file-names.ts';
import { WITHHELD_LABELS } from '../../shared/labels.ts';
import type { FileDiff } from '../../shared/turn.ts';
import { nameView } from '../../shared/views.ts';
import { showPart, useUi } from '../state/ui.ts';
import { IconButton } from '../ui/button.tsx';
import type { ViewFinding } from '../work/findings.ts';
import type { Shot } from '../work/parts.ts';
import { usePage } from '../work/work.ts';
import { firstChange, lineOf, useEditor } from './sources.ts';

const keyOf = (line?: DiffLine) => line && `${line.kind} ${line.number}`;

export function EditedFile({ file, folded }: { file: FileDiff; folded: boolean }) {
  const { project, parts, part, picked } = usePage();
  const { path, status, withheld } = file;
  const openEditor = useEditor();
  const [unfolded, setUnfolded] = useState(!folded);
  const hunks = file.hunks.map(linesOf);
  const name = relativePath(path, project);
  const tally = (kind: DiffLine['kind']) => hunks.flat().filter((one) => one.kind === kind).length;

  const pointed = keyOf(lineOf(picked?.source, file, project));
  const open = unfolded || pointed !== undefined;
  const item = useRef<HTMLLIElement>(null);
  const room = useUi((ui) => ui.codeOpen);
  useEffect(() => {
    item.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' });
  }, [pointed, room]);

  // The view on show comes first, so a line leads to another only if it changed nothing in this one.
  const shots = [part, ...parts.filter((one) => one !== part)].filter(
    (one) => one?.kind === 'view',
  );
  const effects = Map.groupBy(
    shots.flatMap((shot) => shot.findings.map((finding) => ({ shot, finding }))),
    ({ finding }) => keyOf(lineOf(finding.source, file, project)),
  );

  return (
    <li ref={item}>
      <header>
        {hunks.length > 0 ? (
          <button className="folds grow" aria-expanded={open} onClick={() => setUnfolded(!open)}>
            <ChevronRight />
            <code className="clip">{name}</code>
            {status !== 'edited' && <span className="muted">{status}</span>}
            <span className="toned" data-tone="good">
              +{tally('added')}
            </span>
            <span className="toned" data-tone="bad">
              −{tally('removed')}
            </span>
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
            onClick={() => openEditor(path, firstChange(file)?.number)}
          />
        )}
      </header>
      {open &&
        hunks.map((lines, index) => (
          <pre key={index} className="hunk selectable">
            {lines.map((line, at) => (
              <div key={at} data-line={line.kind} aria-current={keyOf(line) === pointed}>
                <span>
                  {line.number} {DIFF_SIGNS[line.kind]}
                </span>
                {line.text}
                {effects
                  .get(keyOf(line))
                  ?.filter(({ shot }, _, [first]) => shot === first!.shot)
                  .map((effect) => (
                    <Effect key={effect.finding.tag} {...effect} here={effect.shot === part} />
                  ))}
              </div>
            ))}
          </pre>
        ))}
    </li>
  );
}

/** Leads from a line to what it did on the screen. */
function Effect({ shot, finding, here }: { shot: Shot; finding: ViewFinding; here: boolean }) {
  const where = here ? '' : ` on ${nameView(shot.view)}`;
  return (
    <button
      className="number"
      data-kind={finding.kind}
      aria-label={`Show ${finding.kind === 'defect' ? 'defect' : 'change'} ${finding.tag}${where}`}
      onClick={() => showPart(shot.key, finding.tag)}
    >
      {finding.tag}
      {where}
    </button>
  );
}
