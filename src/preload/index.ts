import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CALL_CHANNEL, EVENT_CHANNEL } from '../shared/desktop.ts';
import type { Bridge, Reply, WindowEvent } from '../shared/desktop.ts';

const bridge: Bridge = {
  async call(method, request) {
    const reply = (await ipcRenderer.invoke(CALL_CHANNEL, method, request)) as Reply;
    if ('error' in reply) throw new Error(reply.error);
    return reply.value as never;
  },
  subscribe(listener) {
    const forward = (_: unknown, event: WindowEvent) => listener(event);
    ipcRenderer.on(EVENT_CHANNEL, forward);
    return () => void ipcRenderer.off(EVENT_CHANNEL, forward);
  },
  pathOf: (file) => webUtils.getPathForFile(file),
};

contextBridge.exposeInMainWorld('glance', bridge);
