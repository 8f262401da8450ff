import { Flag } from 'lucide-react';
import type { NoticeEntry } from '../../shared/history.ts';
import { Empty } from '../ui/states.tsx';
import type { Details } from './entry-view.tsx';
import { Inspector } from './inspector.tsx';

export function NoticeView({ entry, details }: { entry: NoticeEntry; details: Details }) {
  return (
    <div className="entry-body">
      <div className="blank-stage">
        <Empty icon={Flag} title="The agent finished without a passing check">
          <span className="selectable">{entry.text}</span>
        </Empty>
      </div>
      <Inspector details={details} />
    </div>
  );
}
