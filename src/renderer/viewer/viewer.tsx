import { useQuery } from '@tanstack/react-query';
import { ImageOff } from 'lucide-react';
import type { ComponentProps, CSSProperties } from 'react';
import type { Size } from '../../shared/check.ts';
import { setUi, useUi, type Mode } from '../state/ui.ts';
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
  /** The after picture's, by which the viewer asks for its room before that has loaded. */
  size?: Size;
  /** It is a page that is read by scrolling. */
  scrolls?: boolean;
  /** The mode until the user picks one. */
  opensIn?: Mode;
}

/** One picture, or two compared, to zoom and pan. */
export function Viewer(props: Props) {
  const { before, after, outlines = [], size, scrolls, opensIn = 'slider', ...rest } = props;
  const mode = useUi((ui) => ui.mode) ?? opensIn;
  const choice: ModeChoice = { mode, setMode: (mode) => setUi({ mode }) };
  const { data, isPending } = useQuery({
    queryKey: ['pictures', before, after],
    queryFn: async () => {
      const pictures = await Promise.all([before && load(before), load(after)]);
      return { before: pictures[0], after: pictures[1] };
    },
    staleTime: Infinity,
    gcTime: 0,
  });
  const rows = before && mode === 'sideBySide' ? 2 : 1;
  const style = size && {
    '--shape': size.height / size.width,
    '--high': size.height,
    '--rows': rows,
  };
  return (
    <section className="viewer" aria-label="Picture" style={style as CSSProperties}>
      {data ? (
        <Stage comparison={{ ...data, outlines, scrolls }} choice={choice} {...rest} />
      ) : (
        <>
          {/* The bar stays while pictures load, so that nothing jumps and no key is lost. */}
          <div className="bar toolbar">{before && <ModePicker {...choice} />}</div>
          {isPending ? (
            <Loading />
          ) : (
            <Empty icon={ImageOff} title="The picture is missing">
              Its file has been removed from the data folder, or is damaged.
            </Empty>
          )}
        </>
      )}
    </section>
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
