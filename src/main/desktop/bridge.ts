import { ipcMain } from 'electron';
import type { z } from 'zod';
import { windowMethods } from '../../shared/contract/desktop.ts';
import type { Method } from '../../shared/contract/index.ts';
import { CALL_CHANNEL, type Reply, type WindowMethod } from '../../shared/desktop.ts';
import { GlanceError, messageOf } from '../../shared/errors.ts';
import { desktopHandlers } from './handlers.ts';
import type { MainWindow } from './window.ts';
import type { Workspace } from './workspace.ts';

type Handler = (params: never) => unknown;

/** Answers the window's calls and forwards the app's events to it. */
export function serveBridge(workspace: Workspace, window: MainWindow): void {
  const handlers: Partial<Record<WindowMethod, Handler>> = desktopHandlers(workspace, window);

  ipcMain.handle(CALL_CHANNEL, async (event, name: unknown, request: unknown): Promise<Reply> => {
    try {
      if (!window.owns(event.senderFrame))
        throw new GlanceError('Only the window may call Glance.');
      if (!isWindowMethod(name)) throw new GlanceError('The window has no such method.');
      const params = validate(windowMethods[name].request, request);
      const handler = handlers[name];
      return { value: await (handler ? handler(params) : workspace.call(name as Method, params)) };
    } catch (error) {
      return { error: messageOf(error) };
    }
  });
  workspace.on('event', (event) => window.send(event));
}

const isWindowMethod = (name: unknown): name is WindowMethod =>
  typeof name === 'string' && Object.hasOwn(windowMethods, name);

function validate(schema: z.ZodType, request: unknown): never {
  const { data, error } = schema.safeParse(request);
  const [issue] = error?.issues ?? [];
  if (issue) throw new GlanceError(`${issue.path.join('.') || 'request'}: ${issue.message}.`);
  return data as never;
}
