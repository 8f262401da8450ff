import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '../../shared/errors.ts';
import { Button, Spinner } from './button.tsx';

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, action, children }: EmptyProps) {
  return (
    <div className="state">
      <Icon />
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {action}
    </div>
  );
}

export const Loading = () => (
  <div className="state loading" role="status" aria-label="Loading">
    <Spinner />
  </div>
);

export function Failure(props: { title: string; error: unknown; retry: () => unknown }) {
  return (
    <div className="state" role="alert" data-tone="bad">
      <CircleAlert className="toned" />
      <strong>{props.title}</strong>
      <p className="selectable">{messageOf(props.error)}</p>
      <Button onClick={() => void props.retry()}>Try again</Button>
    </div>
  );
}

/** What shows in place of an answer that is on its way or has failed. */
export function Awaiting({ query, failure }: { query: UseQueryResult; failure: string }) {
  if (!query.error) return <Loading />;
  return <Failure title={failure} error={query.error} retry={query.refetch} />;
}
