import { useQuery } from '@tanstack/react-query';
import { ImageOff } from 'lucide-react';
import { useState, type ComponentProps } from 'react';
import { setUi, useUi } from '../state/ui.ts';
import { Empty, Loading } from '../ui/states.tsx';
import { ModePicker, type ModeChoice } from './mode-picker.tsx';
import type { Outline, Picture } from './comparison.ts';
import { Stage } from './stage.tsx';
import './outlines.css';
import './viewer.css';

export interface Source {
  url: string;
  label: string;
  /** The width of what it is a smaller copy of. */
  width?: number;
  fallback?: Source;
}

interface Props extends Omit<ComponentProps<typeof Stage>, 'comparison' | 'choice'> {
  before?: Source;
  after: Source;
  outlines?: Outline[];
  /** Shows the after picture alone, until a mode is picked. */
  opensOnAfter?: boolean;
}

/** One picture, or two compared, to zoom and pan. */
export function Viewer({ before, after, outlines = [], opensOnAfter = false, ...props }: Props) {
  const usual = useUi((ui) => ui.mode);
  // The after picture alone is no way to compare, so the next entry does not open on it.
  const [alone, setAlone] = useState(opensOnAfter);
  const choice: ModeChoice = {
    mode: alone ? 'after' : usual,
    setMode(mode) {
      setAlone(mode === 'after');
      if (mode !== 'after') setUi({ mode });
    },
  };
  const { data, isPending } = useQuery({
    queryKey: ['pictures', before, after],
    queryFn: async () => {
      const pictures = await Promise.all([before && load(before), load(after)]);
      return { before: pictures[0], after: pictures[1] };
    },
    staleTime: Infinity,
    gcTime: 0,
  });
  if (data) return <Stage comparison={{ ...data, outlines }} choice={choice} {...props} />;
  return (
    <div className="viewer">
      {/* The bar stays while pictures load, so that nothing jumps and no key is lost. */}
      <div className="bar toolbar">{before && <ModePicker {...choice} />}</div>
      {isPending ? (
        <Loading />
      ) : (
        <Empty icon={ImageOff} title="The picture is missing">
          Its file has been removed from the data folder, or is damaged.
        </Empty>
      )}
    </div>
  );
}

function load({ url, label, width, fallback }: Source): Promise<Picture> {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => {
      const scale = (width ?? image.naturalWidth) / image.naturalWidth;
      const [wide, high] = [image.naturalWidth * scale, image.naturalHeight * scale];
      resolve({ image, label, width: Math.round(wide), height: Math.round(high) });
    };
    image.onerror = () =>
      fallback ? resolve(load(fallback)) : reject(new Error(`${url} did not load.`));
    image.src = url;
  });
}
