import { CheckCheck, MousePointerClick } from 'lucide-react';
import { useAnswer } from '../state/api.ts';
import { PageHeader } from '../layout/page-header.tsx';
import { useUi } from '../state/ui.ts';
import { Empty } from '../ui/states.tsx';
import { isCheckOfNothing, Welcome } from './welcome.tsx';

export function NothingSelected() {
  const { data, isPending } = useAnswer('history.list', { limit: 20 });
  const caughtUp = useAnswer('inbox.count', {}).data?.count === 0;
  const inInbox = useUi((ui) => ui.tab === 'inbox');
  return (
    <>
      <PageHeader />
      {data?.entries.every(isCheckOfNothing) ? (
        <Welcome />
      ) : inInbox && caughtUp ? (
        <Empty icon={CheckCheck} title="You are up to date">
          Turns come here as they run. A failure stays until it is mended or approved.
        </Empty>
      ) : (
        !isPending && <Empty icon={MousePointerClick} title="Nothing is selected" />
      )}
    </>
  );
}
