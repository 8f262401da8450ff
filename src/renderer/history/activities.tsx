import { baseName } from '../../shared/file-names.ts';
import { useUi } from '../state/ui.ts';
import { Spinner } from '../ui/button.tsx';

const MOST_SHOWN = 3;

/** Work in progress. It floats over the list, so that starting and ending move nothing. */
export function Activities() {
  const activities = useUi((ui) => ui.activities);
  return (
    <div className="activities" role="status" aria-label="In progress">
      {activities.slice(0, MOST_SHOWN).map(({ id, kind, subject, progress }) => (
        <p key={id}>
          <Spinner />
          <span className="grow clip">
            <strong>{kind === 'check' ? 'Checking' : 'Measuring'}</strong>{' '}
            {kind === 'check' ? subject : baseName(subject)}
          </span>
          {progress !== undefined && <span aria-hidden>{Math.round(progress * 100)}%</span>}
        </p>
      ))}
      {activities.length > MOST_SHOWN && <p>and {activities.length - MOST_SHOWN} more</p>}
    </div>
  );
}
