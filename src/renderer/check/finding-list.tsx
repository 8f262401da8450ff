import { MessageSquarePlus } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { gistOf } from '../../shared/defects.ts';
import { SourceLink } from '../code/source-link.tsx';
import { showPart } from '../state/ui.ts';
import { IconButton } from '../ui/button.tsx';
import { Section } from '../ui/section.tsx';
import { defectsOf, isPlaced, type ViewFinding } from '../work/findings.ts';
import type { Shot } from '../work/parts.ts';
import { usePage } from '../work/work.ts';
import { ChangeDetails } from './change-details.tsx';
import { CloseUps } from './crop.tsx';
import { DefectActions } from './defect-actions.tsx';

interface Props {
  shot: Shot;
  /** Makes the picked one a box of the comment. */
  onComment?: () => void;
}

/** A view's defects and its changes, each with the number of its box. */
export function FindingList(props: Props) {
  const { findings, entry, view } = props.shot;
  const lists = Map.groupBy(findings, ({ kind }) => (kind === 'defect' ? 'Defects' : 'Changes'));
  const old = defectsOf(entry.check, view).filter(
    (defect) => !defect.new && !findings.some((one) => 'defect' in one && one.defect === defect),
  );
  return (
    <>
      {[...lists].map(([title, list]) => (
        <Section key={title} title={title}>
          <ol className="items">
            {list.map((finding) => (
              <Numbered key={`${view.key} ${finding.tag}`} {...props} finding={finding} />
            ))}
          </ol>
        </Section>
      ))}
      {old.length > 0 && (
        <Section title={`Defects from before the edit (${old.length})`} folded>
          <ul className="plain-list selectable">
            {old.map((defect, index) => (
              <li key={index} title={defect.text}>
                {gistOf(defect)}
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function Numbered({ shot, finding, onComment }: Props & { finding: ViewFinding }) {
  const item = useRef<HTMLLIElement>(null);
  const picked = usePage().picked === finding;
  useEffect(() => {
    if (picked) item.current?.scrollIntoView({ block: 'nearest' });
  }, [picked]);
  const pick = () => showPart(shot.key, finding.tag);
  return (
    <li ref={item} className="numbered" data-picked={picked}>
      <button className="change" aria-pressed={picked} onClick={pick}>
        <span className="number" data-kind={finding.kind}>
          {finding.tag}
        </span>
        <span className="grow">
          {'defect' in finding ? gistOf(finding.defect) : <ChangeDetails change={finding.change} />}
          {isPlaced(finding) && <CloseUps finding={finding} />}
        </span>
      </button>
      <div className="finding-actions">
        {finding.source && <SourceLink source={finding.source} onPick={pick} />}
        {'defect' in finding && (
          <DefectActions entry={finding.look.entry} defect={finding.defect} />
        )}
      </div>
      {picked && onComment && isPlaced(finding) && (
        <IconButton
          icon={MessageSquarePlus}
          command="mark"
          label="Comment on this"
          onClick={onComment}
        />
      )}
    </li>
  );
}
