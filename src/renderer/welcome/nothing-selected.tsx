import { MousePointerClick } from 'lucide-react';
import { useAnswer } from '../app/api.ts';
import { ViewHeader } from '../app/view-header.tsx';
import { Empty } from '../ui/states.tsx';
import { Welcome } from './welcome.tsx';

export function NothingSelected() {
  const { data, isPending } = useAnswer('history.list', { limit: 1 });
  return (
    <>
      <ViewHeader />
      {data?.entries.length === 0 ? (
        <Welcome />
      ) : (
        !isPending && <Empty icon={MousePointerClick} title="Nothing is selected" />
      )}
    </>
  );
}
