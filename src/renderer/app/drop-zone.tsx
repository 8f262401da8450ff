import { FileDown } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Empty } from '../ui/states.tsx';
import { bridge } from '../state/api.ts';
import { useOpenFiles } from '../review/by-hand.ts';

/** Covers the window while files are dragged over it. */
export function DropZone() {
  const [over, setOver] = useState(false);
  const { mutate: open } = useOpenFiles();

  useEffect(() => {
    const listening = new AbortController();
    const onFiles = (
      name: 'dragover' | 'dragleave' | 'drop',
      handle: (event: DragEvent, files: File[]) => void,
    ) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        handle(event, [...event.dataTransfer.files]);
      };
      window.addEventListener(name, listener, { signal: listening.signal });
    };
    onFiles('dragover', () => setOver(true));
    onFiles('dragleave', ({ relatedTarget }) => setOver(relatedTarget !== null));
    onFiles('drop', (_, files) => {
      setOver(false);
      open(files.map((file) => ({ path: bridge.pathOf(file), modified_at: file.lastModified })));
    });
    return () => listening.abort();
  }, [open]);

  return (
    over && (
      <div className="drop-zone">
        <Empty icon={FileDown} title="Drop to look">
          Two images are compared, the older as before. A video, a sound or one image is measured.
        </Empty>
      </div>
    )
  );
}
