import { protocol } from 'electron';
import { SCHEME } from '../../shared/desktop.ts';
import { PAGE_DIR } from './paths.ts';
import { route } from './routes.ts';
import type { Workspace } from './workspace.ts';

/** Has to run before Electron is ready. */
export function registerScheme(): void {
  const privileges = { standard: true, secure: true, stream: true, codeCache: true };
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges }]);
}

export function serveProtocol(workspace: Workspace): void {
  protocol.handle(SCHEME, (request) => route(request, PAGE_DIR, workspace.call));
}
