import { Globe, Pin, Smartphone } from 'lucide-react';
import { useState, type SubmitEvent } from 'react';
import type { TargetInfo } from '../../shared/check.ts';
import { useAnswer } from '../state/api.ts';
import { useSave } from '../state/use-save.ts';
import { Button } from '../ui/button.tsx';

/** The targets that are running, and the one pinned for when nothing else names one. */
export function Targets({ onChange }: { onChange: () => void }) {
  const found = useAnswer('targets', {});
  const pinned = useAnswer('settings.get', {}).data?.target;
  const [typed, setTyped] = useState('');
  const save = useSave();
  function onSuccess() {
    setTyped('');
    onChange();
  }

  const targets: Listed[] = [...(found.data?.targets ?? [])];
  if (pinned && !targets.some(({ device_id }) => device_id === pinned)) {
    targets.unshift({ device_id: pinned, name: pinned });
  }
  function pinTyped(event: SubmitEvent) {
    event.preventDefault();
    save({ target: typed.trim() }, { onSuccess });
  }

  return (
    <section className="targets" aria-label="Target">
      {targets.map(({ device_id: id, name }) => (
        <div key={id} className="setting">
          {/^https?:/.test(id) ? <Globe className="muted" /> : <Smartphone className="muted" />}
          <div className="grow">
            <p className="clip">
              <strong>{name}</strong>
            </p>
            {id !== name && <p className="muted clip">{id}</p>}
          </div>
          <Button
            look="quiet"
            icon={Pin}
            aria-label={`${id === pinned ? 'Pinned' : 'Pin'} ${name}`}
            aria-pressed={id === pinned}
            onClick={() => save({ target: id === pinned ? null : id }, { onSuccess })}
          >
            {id === pinned ? 'Pinned' : 'Pin'}
          </Button>
        </div>
      ))}
      {targets.length === 0 && !found.data && (
        <p className="muted">{found.error?.message ?? 'Looking for targets…'}</p>
      )}
      <form className="setting" onSubmit={pinTyped}>
        <input
          className="field grow"
          aria-label="Target to pin"
          placeholder="A URL, a UDID or an adb serial"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={({ key, currentTarget }) => key === 'Escape' && currentTarget.blur()}
        />
        <Button type="submit" disabled={typed.trim() === ''}>
          Pin
        </Button>
      </form>
    </section>
  );
}

type Listed = Pick<TargetInfo, 'device_id' | 'name'>;
