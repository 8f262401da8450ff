import { pathToFileURL } from 'node:url';
import { app, shell } from 'electron';
import { type Editor, EDITOR_SCHEMES } from '../../shared/labels.ts';

/**
 * Opens a file through an editor's own kind of link, and gives false if none is installed. The
 * system's default program for the file is never used: for a script, that would run it.
 */
export async function openInEditor(file: string, line: number, chosen: Editor | null) {
  const candidates = chosen ? [chosen] : EDITOR_SCHEMES;
  const editor = candidates.find((scheme) => app.getApplicationNameForProtocol(`${scheme}://`));
  if (!editor) return false;
  await shell.openExternal(
    editor === 'idea'
      ? `idea://open?file=${encodeURIComponent(file)}&line=${line}`
      : `${editor}://file${pathToFileURL(file).pathname}:${line}`,
  );
  return true;
}
