import { useQuery } from '@tanstack/react-query';
import { ImageOff } from 'lucide-react';
import type { ComponentProps } from 'react';
import { Empty, Loading } from '../ui/states.tsx';
import { ModePicker } from './mode-picker.tsx';
import type { Mark, Picture } from './scene.ts';
import { Stage } from './stage.tsx';
import './marks.css';
import './viewer.css';

interface Source {
  url: string;
  label: string;
}

interface Props extends Omit<ComponentProps<typeof Stage>, 'scene'> {
  before?: Source;
  after: Source;
  marks?: Mark[];
}

/** One picture, or two compared, to zoom and pan. */
export function Viewer({ before, after, marks = [], ...props }: Props) {
  const { data, isPending } = useQuery({
    queryKey: ['pictures', before, after],
    queryFn: async () => {
      const pictures = await Promise.all([before && load(before), load(after)]);
      return { before: pictures[0], after: pictures[1] };
    },
    staleTime: Infinity,
    gcTime: 0,
  });
  if (data) return <Stage scene={{ ...data, marks }} {...props} />;
  return (
    <div className="viewer">
      {/* The bar stays while pictures load, so that nothing jumps and no key is lost. */}
      <div className="bar toolbar">{before && <ModePicker />}</div>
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

function load(source: Source): Promise<Picture> {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () =>
      resolve({
        image,
        label: source.label,
        width: image.naturalWidth,
        height: image.naturalHeight,
      });
    image.onerror = () => reject(new Error(`${source.url} did not load.`));
    image.src = source.url;
  });
}
