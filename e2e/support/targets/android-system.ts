import { execFileSync } from 'node:child_process';
import sharp from 'sharp';
import { asHierarchy, type PhoneApp } from './phone-app.ts';

export const LAUNCHER = 'com.google.android.apps.nexuslauncher';
const DISPLAYS = { off: '4619827259835644672', on: '4619827551948147201' };
const DISPLAY_WARNING =
  '[Warning] Multiple displays were found, but no display id was specified! Defaulting to the first display found, however this default is not guaranteed to be consistent across captures. A display id should be specified.\nA display ID can be specified with the [-d display-id] option.\nSee "dumpsys SurfaceFlinger --display-id" for valid display IDs.\n';

/** The state of a pretend Android, and what its commands print. Tests set the fields directly. */
export class AndroidSystem {
  /** The app in front. */
  front = 'com.example.shop';
  running = new Set([this.front]);
  dialog?: 'Application Error' | 'Application Not Responding';
  asleep = false;
  /** `black` is what newer versions give for a secure window, `empty` what older ones do. */
  secure?: 'black' | 'empty';
  /** Has a second display, which is the default one and is off. */
  foldable = false;
  /** Of raw frames: 1 is sRGB, 2 is Display P3. */
  colourSpace = 1;
  bars = { top: 48, bottom: 24 };
  activity = 'MainActivity';
  night = 'no';
  installedAt = '2026-01-02 03:04:05';
  /** The activity that its crash handler opens after `am crash`, if it has one. */
  handler?: string;
  /** Another tool holds UiAutomation. */
  isHeld = false;
  /** It draws the screen, has a tree and takes input. Without one, a dump fails. */
  app?: PhoneApp;
  #screen!: Screen;
  #black!: Screen;
  #crashLog = ['--------- beginning of crash'];

  /** Shows a picture: a PNG's bytes or path. */
  async setScreen(png: Buffer | string): Promise<void> {
    const screen = await screenOf(sharp(png));
    const { width, height } = screen;
    if (this.#black?.width !== width || this.#black.height !== height) {
      this.#black = await screenOf(
        sharp({ create: { width, height, channels: 4, background: '#000' } }),
      );
    }
    this.#screen = screen;
  }

  launchApp(app = 'com.example.shop'): void {
    this.front = app;
    this.running.add(app);
  }

  /** Ends the app in front without a trace, as a rebuild does. The picture stays as it is. */
  stopApp(): void {
    this.running.delete(this.front);
    this.front = LAUNCHER;
  }

  /** With a `handler`, the app lives on and shows that activity. */
  crashApp(exception = 'java.lang.IllegalStateException: cart is empty', handler?: string): void {
    const pid = 4000 + this.#crashLog.length;
    const lines = [
      'FATAL EXCEPTION: main',
      `Process: ${this.front}, PID: ${pid}`,
      exception,
      `\tat ${this.front}.MainActivity.onCreate(MainActivity.kt:17)`,
    ];
    this.#crashLog.push(
      ...lines.map((line) => `${clock().slice(5)}  ${pid}  ${pid} E AndroidRuntime: ${line}`),
    );
    if (handler) this.activity = handler;
    else this.stopApp();
  }

  async run(command: string): Promise<Buffer[]> {
    if (!command.startsWith('screencap'))
      return [Buffer.from(`${(await this.#operate(command)) ?? this.#print(command)}\n`)];
    if (this.app) await this.setScreen(await this.app.screenshot());
    return this.#screencap(command);
  }

  /** The commands that read or work the app. */
  async #operate(command: string): Promise<string | undefined> {
    const { app } = this;
    if (command.startsWith('uiautomator')) {
      if (this.isHeld) return 'Killed';
      return app ? asHierarchy(await app.views()) : 'ERROR: could not get idle state.';
    }
    if (command === `am crash ${this.front}`) {
      this.crashApp('android.app.RemoteServiceException: shell-induced crash', this.handler);
      return '';
    }
    if (!app || !/^(?:input|am|cmd uimode) /.test(command)) return undefined;
    // A real shell splits the words, as the device's would.
    const words = String(execFileSync('sh', ['-c', `printf '%s\\0' ${command}`])).split('\0');
    const [program, verb, ...rest] = words.slice(0, -1);
    const numbers = rest.map(Number);
    if (program === 'am') {
      const refusal = 'Error: Activity not started, unable to resolve Intent { flg=0x10000000 }';
      return (await app.open(rest.at(-1)!)) ? 'Status: ok' : refusal;
    }
    if (verb === 'uimode') {
      if (rest[1]) await app.setDark((this.night = rest[1]) === 'yes');
      return `Night mode: ${this.night}`;
    }
    if (verb === 'tap') await app.tap(numbers[0]!, numbers[1]!);
    if (verb === 'swipe') await app.swipe(numbers[3]! - numbers[1]!);
    if (verb === 'text') await app.type(rest[0]!.replaceAll('%s', ' '));
    for (const code of verb === 'keyevent' ? numbers : []) {
      if (code === 4) await app.back();
      if (code === 66 || code === 67) await app.press(code === 66 ? 'Enter' : 'Backspace');
    }
    return '';
  }

  #screencap(command: string): Buffer[] {
    if (this.secure === 'empty') return [];
    const wrongDisplay = this.foldable && !command.includes(`-d ${DISPLAYS.on}`);
    const dark = wrongDisplay || this.asleep || this.secure;
    const { png, pixels, width, height } = dark ? this.#black : this.#screen;
    const header = Buffer.from(Uint32Array.of(width, height, 1, this.colourSpace).buffer);
    const warning = this.foldable && !command.includes('-d') ? [Buffer.from(DISPLAY_WARNING)] : [];
    return [...warning, ...(command.includes('-p') ? [png] : [header, pixels])];
  }

  #print(command: string): string {
    const [program, argument = ''] = command.split(' ');
    if (program === 'pidof') return this.running.has(argument) ? '4321' : 'none';
    if (program === 'logcat') return this.#crashLog.join('\n');
    if (program === 'cmd') return `priority=0 isDefault=true\n${LAUNCHER}/.NexusLauncherActivity`;
    if (program === 'date') return clock().slice(0, 19);
    if (argument === 'package') return `    lastUpdateTime=${this.installedAt}`;
    if (argument === 'accessibility')
      return `     Bound services:{}\n${this.isHeld ? 'Ui Automation[eventTypes=TYPES_ALL_MASK]' : ''}`;
    if (command === 'dumpsys window') return this.#windows();
    if (command !== 'dumpsys display')
      return `/system/bin/sh: ${program}: inaccessible or not found`;
    const viewport = (id: string, active: boolean) =>
      `DisplayViewport{type=INTERNAL, valid=true, isActive=${active}, displayId=0, uniqueId='local:${id}', physicalPort=0}`;
    return `  mViewports=[${viewport(DISPLAYS.off, false)}, ${viewport(DISPLAYS.on, true)}]`;
  }

  #windows(): string {
    const { front, dialog, bars } = this;
    const { width, height } = this.#screen;
    const title = dialog ? `${dialog}: ${front}` : `${front}/${front}.${this.activity}`;
    return `WINDOW MANAGER POLICY STATE (dumpsys window policy)
WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)
  mCurrentFocus=Window{4412ce20 u0 ${title}}
  mFocusedApp=ActivityRecord{8d1f2a u0 ${front}/.MainActivity t12}
    mAwake=${!this.asleep} mScreenOnEarly=${!this.asleep} mScreenOnFully=${!this.asleep}
      InsetsSource id=3a0000 type=statusBars frame=[0,0][${width},${bars.top}] visible=true flags=
      InsetsSource id=7b0001 type=navigationBars frame=[0,${height - bars.bottom}][${width},${height}] visible=true flags=
WINDOW MANAGER WINDOWS (dumpsys window windows)
  Window #7 Window{4412ce20 u0 ${title}}:
    mAttrs={(0,0)(fillxfill) ty=BASE_APPLICATION
      fl=LAYOUT_IN_SCREEN ${this.secure ? 'SECURE ' : ''}HARDWARE_ACCELERATED}`;
  }
}

const clock = () => new Date().toISOString().replace('T', ' ').slice(0, -1);

type Screen = Awaited<ReturnType<typeof screenOf>>;

async function screenOf(image: ReturnType<typeof sharp>) {
  const [png, { data, info }] = await Promise.all([
    image.clone().png().toBuffer(),
    image.clone().ensureAlpha().raw().toBuffer({ resolveWithObject: true }),
  ]);
  return { png, pixels: data, width: info.width, height: info.height };
}
