import { app, session } from 'electron';
import { ORIGIN } from '../../shared/desktop.ts';

/** Leaves the page no way out: no network, no permission, no download and no other page. */
export function lockDown(): void {
  const { defaultSession } = session;
  // A video may fill the screen, and that is all.
  const allowed = (permission: string) => permission === 'fullscreen';
  defaultSession.setPermissionCheckHandler((_contents, permission) => allowed(permission));
  defaultSession.setPermissionRequestHandler((_contents, permission, grant) =>
    grant(allowed(permission)),
  );
  defaultSession.webRequest.onBeforeRequest(({ url }, decide) =>
    decide({ cancel: !url.startsWith(`${ORIGIN}/`) }),
  );
  defaultSession.on('will-download', (event) => event.preventDefault());
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setSpellCheckerLanguages([]);

  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
}
