import { FileDiff } from 'lucide-react';
import { useState } from 'react';
import { entryUrl } from '../../shared/desktop.ts';
import { MEDIA_LOOKS, statusOf } from '../ui/status.tsx';
import type { Item } from '../review/items.ts';

export function Thumbnail({ item }: { item: Item }) {
  const [broken, setBroken] = useState(false);
  const { icon } = item.kind === 'media' ? MEDIA_LOOKS[item.measurement.kind] : statusOf(item);
  const [Icon, id] =
    item.kind === 'turn' ? [FileDiff, item.cover] : [icon, item.thumbnail && item.id];
  return (
    <span className="thumbnail">
      {id && !broken ? (
        <img
          src={entryUrl(id, 'thumbnail')}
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
