import path from 'node:path';
import { app, BrowserWindow, nativeTheme, screen, type WebFrameMain } from 'electron';
import { EVENT_CHANNEL, ORIGIN, type WindowEvent } from '../../shared/desktop.ts';
import { showContextMenu } from './context-menu.ts';
import { PRELOAD, resource } from './paths.ts';
import { loadPlacement, savePlacement } from './placement.ts';

const PAGE = `${ORIGIN}/index.html`;

/** Also keeps a page that crashes as it loads from spinning. */
const RELOAD_AFTER_MS = 1000;

/** The one window. On macOS closing it only hides it; elsewhere that quits. */
export class MainWindow {
  #window: BrowserWindow | undefined;

  get browserWindow(): BrowserWindow {
    return (this.#window ??= createWindow());
  }

  get focused(): boolean {
    return this.#open?.isFocused() ?? false;
  }

  show(): void {
    if (this.#window?.isDestroyed()) return;
    const window = this.browserWindow;
    if (window.isMinimized()) window.restore();
    window.show();
  }

  /** Shows the window and tells it what the user chose elsewhere. */
  showWith(event: WindowEvent): void {
    this.show();
    this.send(event);
  }

  send(event: WindowEvent): void {
    this.#open?.webContents.send(EVENT_CHANNEL, event);
  }

  /** Bounces the Dock icon once, or flashes the taskbar's button until the window is in front. */
  askForAttention(): void {
    if (app.dock) return void app.dock.bounce('informational');
    this.#open?.flashFrame(true);
    this.#open?.once('focus', () => this.#open?.flashFrame(false));
  }

  reload(): void {
    this.#open?.webContents.reload();
  }

  /** Whether a message came from the window's own page. */
  owns(frame: WebFrameMain | null): boolean {
    return frame === this.#open?.webContents.mainFrame && frame.url === PAGE;
  }

  get #open(): BrowserWindow | undefined {
    return this.#window?.isDestroyed() ? undefined : this.#window;
  }
}

function createWindow(): BrowserWindow {
  const file = path.join(app.getPath('userData'), 'placement.json');
  const areas = screen.getAllDisplays().map((display) => display.workArea);
  const { maximized, ...bounds } = loadPlacement(file, areas);
  const window = new BrowserWindow({
    ...bounds,
    minWidth: 360,
    minHeight: 480,
    title: 'Glance',
    icon: resource('window-icon.png'),
    // The page's own background, so that nothing flashes while it loads.
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#131417' : '#fafafb',
    autoHideMenuBar: true,
    show: false,
    webPreferences: {
      preload: PRELOAD,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (maximized) window.maximize();

  let quitting = false;
  app.on('before-quit', () => (quitting = true));
  window.on('close', (event) => {
    savePlacement(file, { ...window.getNormalBounds(), maximized: window.isMaximized() });
    if (process.platform !== 'darwin' || quitting) return;
    event.preventDefault();
    window.hide();
  });
  window.webContents.on('context-menu', (_event, params) => showContextMenu(window, params));
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (quitting || !['crashed', 'killed', 'oom'].includes(reason)) return;
    // Reloading from within this event takes the main process down too.
    setTimeout(() => window.isDestroyed() || window.webContents.reload(), RELOAD_AFTER_MS);
  });
  // Rejects only when the window is closed or reloaded before the page has loaded.
  window.loadURL(PAGE).catch(() => {});
  return window;
}
