import electron, { clipboard, nativeImage, type NativeImage } from 'electron';
import { GlanceError } from '../../shared/errors.ts';

/** Electron 45 has the web's clipboard API in place of this one, which is all that 41 has. */
interface OlderClipboard {
  writeImage(image: NativeImage): void;
}

export async function copyImage(file: string): Promise<void> {
  const image = nativeImage.createFromPath(file);
  if (image.isEmpty()) throw new GlanceError('That picture could not be read.');
  if (!electron.ClipboardItem) return (clipboard as unknown as OlderClipboard).writeImage(image);
  const png = new Blob([new Uint8Array(image.toPNG())], { type: 'image/png' });
  await clipboard.write([new electron.ClipboardItem({ 'image/png': png })]);
}
