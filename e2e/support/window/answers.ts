// Makes the app slow or faulty on cue, so that a view can be seen waiting or failing.
import type { IpcMain } from 'electron';
import { CALL_CHANNEL, type WindowMethod } from '../../../src/shared/desktop.ts';
import type { GlanceWindow } from './index.ts';

type Handler = Parameters<IpcMain['handle']>[1];

/** Holds the window's calls of `method`. Returns a way to let them go, or to fail them with `error`. */
export async function holdAnswers({ app }: GlanceWindow, method: WindowMethod) {
  const hold = await app.evaluateHandle(
    ({ ipcMain }, [channel, held]) => {
      // Electron has no public way to read a handler back.
      const handlers = (ipcMain as unknown as { _invokeHandlers: Map<string, Handler> })
        ._invokeHandlers;
      const answer = handlers.get(channel)!;
      const { promise, resolve } = Promise.withResolvers<string | undefined>();
      const asked = Promise.withResolvers<void>();
      handlers.set(channel, async (event, name, request): Promise<unknown> => {
        if (name === held) asked.resolve();
        const error = name === held && (await promise);
        return error ? { error } : answer(event, name, request);
      });
      return async (error?: string) => {
        // A view shows that it waits before its call has come here.
        await asked.promise;
        handlers.set(channel, answer);
        resolve(error);
      };
    },
    [CALL_CHANNEL, method],
  );
  return (error?: string) => hold.evaluate((release, text) => release(text), error);
}
