import { useQuery } from '@tanstack/react-query';
import { EyeOff, X } from 'lucide-react';
import type { Region } from '../../shared/check.ts';
import type { IgnoredRegion } from '../../shared/history.ts';
import { queryFor, refresh, useAction } from '../state/api.ts';
import { Section } from '../ui/section.tsx';
import { IconButton } from '../ui/button.tsx';
import { formatShare } from '../ui/format.ts';

export function useIgnoredRegions(project: string | null): IgnoredRegion[] {
  const request = { project: project ?? undefined };
  const { data } = useQuery({ ...queryFor('ignore.list', request), enabled: project !== null });
  return (project && data?.regions) || [];
}

export function IgnoredRegions({ regions }: { regions: IgnoredRegion[] }) {
  const remove = useAction('ignore.remove', () => refresh('ignore.list'));
  return (
    <Section title="Ignored here">
      <ul>
        {regions.map(({ id, region }) => (
          <li key={id} className="ignored">
            <EyeOff />
            <span className="grow">{describe(region)}</span>
            <IconButton icon={X} label="Stop ignoring" onClick={() => remove.mutate({ id })} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

const describe = ({ x, y, w, h }: Region) =>
  `${formatShare(w)} × ${formatShare(h)} at ${formatShare(x)}, ${formatShare(y)}`;
