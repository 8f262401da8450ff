import { Menu, type BrowserWindow, type ContextMenuParams } from 'electron';

/** The usual menu of a text field or a selection, which Electron does not give by itself. */
export function showContextMenu(window: BrowserWindow, params: ContextMenuParams): void {
  if (!params.isEditable && !params.selectionText) return;
  const roles = params.isEditable
    ? (['cut', 'copy', 'paste', 'selectAll'] as const)
    : (['copy'] as const);
  Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
}
