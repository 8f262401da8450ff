import { useState } from 'react';
import { entryUrl } from '../../shared/desktop.ts';
import type { Entry } from '../../shared/history.ts';
import { MEDIA_LOOKS, statusOf } from '../ui/status.tsx';

export function Thumbnail({ entry }: { entry: Entry }) {
  const [broken, setBroken] = useState(false);
  const { icon: Icon } =
    entry.kind === 'media' ? MEDIA_LOOKS[entry.measurement.kind] : statusOf(entry);
  return (
    <span className="thumbnail">
      {entry.thumbnail && !broken ? (
        <img
          src={entryUrl(entry.id, 'thumbnail')}
          alt=""
          draggable={false}
          onError={() => setBroken(true)}
        />
      ) : (
        <Icon />
      )}
    </span>
  );
}
